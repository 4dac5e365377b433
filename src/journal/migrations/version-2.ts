import { RELATION_ROLES, type Answer } from '../../model/answer.js';
import { CAUSES, type Cause, type CauseCode } from '../../model/causes.js';
import { unpackPlaces } from '../../model/packed-places.js';
import { hasGuesses, type Verdict } from '../../model/verdict.js';
import { parsed, type Sqlite } from '../../store/database.js';
import { rowsOf } from '../../store/rows.js';

// Version 1 kept causes as sentences, and no relations. Ids and fragments cannot be made up for.

const TABLES = `
  ALTER TABLE links RENAME TO old_links;
  CREATE TABLE links (url TEXT NOT NULL UNIQUE, base TEXT NOT NULL, targets TEXT NOT NULL, followed INTEGER NOT NULL, fragments TEXT);
  CREATE TABLE places (url TEXT NOT NULL UNIQUE, places TEXT NOT NULL);
  CREATE TABLE ids (url TEXT NOT NULL UNIQUE, ids TEXT NOT NULL);
  CREATE TABLE guesses (url TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE relations (document TEXT NOT NULL, role TEXT NOT NULL, target TEXT NOT NULL, label TEXT, subject TEXT NOT NULL);
  INSERT INTO links SELECT url, base, targets, json_array_length(targets), NULL FROM old_links`;

function patternOf(template: string): RegExp {
  const escaped = template.replace(/[$()*+.?[\\\]^|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\{(\w+)\}/g, '(?<$1>.*)')}$`, 's');
}

const PATTERNS = Object.entries(CAUSES).map(
  ([code, template]) => [code as CauseCode, patternOf(template)] as const,
);

function causeIn(sentence: string): Cause {
  const [code = 'other', pattern] = PATTERNS.find(([, known]) => known.test(sentence)) ?? [];
  const { because, ...values } = pattern?.exec(sentence)?.groups ?? {};
  return { code, values, because: because === undefined ? undefined : causeIn(because) };
}

function migrateAnswers(file: Sqlite): void {
  for (const [url, json] of rowsOf<[string | null]>(file, 'answer', 'urls')) {
    const old = parsed<Omit<Answer, 'cause'> & { cause?: string }>(json);
    if (!old) continue;
    const lacksFacts = old.outcome === 'checked' && old.kind === 'html';
    const answer: Answer = { ...old, cause: old.cause ? causeIn(old.cause) : undefined, lacksFacts };
    file.write('UPDATE urls SET answer = ? WHERE url = ?', JSON.stringify(answer), url);
  }
}

function migrateVerdicts(file: Sqlite): void {
  for (const [url, json] of rowsOf<[string]>(file, 'verdict', 'verdicts')) {
    const old = JSON.parse(json) as Omit<Verdict, 'errors'> & { errors: string[] };
    const verdict: Verdict = { ...old, errors: old.errors.map(causeIn) };
    if (hasGuesses(verdict)) file.write('INSERT INTO guesses VALUES (?)', url);
    file.write('UPDATE verdicts SET verdict = ? WHERE url = ?', JSON.stringify(verdict), url);
  }
}

function migrateLinks(file: Sqlite): void {
  for (const [url, json, packed] of rowsOf<[string, string]>(file, 'targets, places', 'old_links')) {
    const targets = JSON.parse(json) as string[];
    const placesAt = unpackPlaces(packed, targets.length);
    for (const [index, target] of targets.entries()) {
      const roles = RELATION_ROLES.filter((role) => placesAt(index).some((place) => place.role === role));
      for (const role of roles)
        file.write('INSERT INTO relations VALUES (?, ?, ?, NULL, ?)', url, role, target, url);
    }
    file.write('INSERT INTO places VALUES (?, ?)', url, packed);
  }
}

export function migrateToVersion2(file: Sqlite): void {
  file.execute(TABLES);
  migrateAnswers(file);
  migrateVerdicts(file);
  migrateLinks(file);
  file.execute('DROP TABLE old_links');
}
