// Version 1 kept reasons as sentences, and had no relations. It also had no ids or fragments, and a migration cannot
// recover those.
import { parsed, type Sqlite } from '../../../disk/sqlite.js';
import { rowsOf } from './rows.js';

const TABLES = `
  ALTER TABLE links RENAME TO old_links;
  CREATE TABLE links (url TEXT NOT NULL UNIQUE, base TEXT NOT NULL, targets TEXT NOT NULL, followed INTEGER NOT NULL, fragments TEXT);
  CREATE TABLE places (url TEXT NOT NULL UNIQUE, places TEXT NOT NULL);
  CREATE TABLE ids (url TEXT NOT NULL UNIQUE, ids TEXT NOT NULL);
  CREATE TABLE guesses (url TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE relations (document TEXT NOT NULL, role TEXT NOT NULL, target TEXT NOT NULL, label TEXT, subject TEXT NOT NULL);
  INSERT INTO links SELECT url, base, targets, json_array_length(targets), NULL FROM old_links;
  INSERT INTO places SELECT url, places FROM old_links`;

const RELATION_ROLES = ['canonical', 'hreflang', 'sitemap-entry'];

/**
 * The sentences of version 1 that map to a reason code. Skipped URLs and temporary failures need none, because a
 * continued crawl requests them again.
 */
const SENTENCES = Object.entries({
  error_status: /^the server answered (?<status>\d+)$/,
  not_html: /^it is not an HTML page but (?<type>.*)$/s,
  not_sitemap: /^it is not a sitemap$/,
  too_large: /^it is larger than (?<limit>.*) MB \(limits\.document_mb\)$/,
  too_deep: /^its elements nest more than (?<limit>.*) deep \(limits\.nesting\)$/,
  headers_too_large: /^its headers are larger than (?<limit>.*) KB \(limits\.header_kb\)$/,
  damaged_compression: /^its (?<coding>.*) compression is damaged$/,
  unreadable: /^it could not be read: (?<message>.*)$/s,
  rule_threw: /^the rule "(?<rule>.*?)" threw: (?<message>.*)$/s,
});

function reasonIn(sentence: string): object {
  const [code = 'other', pattern = /(?<message>.*)/s] =
    SENTENCES.find(([, known]) => known.test(sentence)) ?? [];
  return { code, values: pattern.exec(sentence)?.groups };
}

function migrateAnswers(file: Sqlite): void {
  for (const [url, json] of rowsOf<[string | null]>(file, 'answer', 'urls')) {
    const old = parsed<{ outcome: string; kind?: string; cause?: string }>(json);
    if (!old) continue;
    const lacksFacts = old.outcome === 'checked' && old.kind === 'html';
    const answer = { ...old, cause: old.cause ? reasonIn(old.cause) : undefined, lacksFacts };
    file.write('UPDATE urls SET answer = ? WHERE url = ?', JSON.stringify(answer), url);
  }
}

function migrateResults(file: Sqlite): void {
  for (const [url, json] of rowsOf<[string]>(file, 'verdict', 'verdicts')) {
    const old = JSON.parse(json) as { errors: string[] };
    const result = { ...old, errors: old.errors.map(reasonIn) };
    file.write('UPDATE verdicts SET verdict = ? WHERE url = ?', JSON.stringify(result), url);
  }
}

/** The first line of `places` lists settings. Each other line is a reference, and then five values for each place. */
function migrateRelations(file: Sqlite): void {
  for (const [url, targets, places] of rowsOf<[string, string]>(file, 'targets, places', 'old_links')) {
    const [settings = [], ...references] = places.split('\n').map((line) => parsed<unknown[]>(line));
    for (const [index, target] of (JSON.parse(targets) as string[]).entries()) {
      const used = references[index]?.filter((_value, at) => at % 5 === 4) ?? [];
      const roles = used.map((setting) => (settings[setting as number] as { role: string }).role);
      for (const role of RELATION_ROLES.filter((named) => roles.includes(named)))
        file.write('INSERT INTO relations VALUES (?, ?, ?, NULL, ?)', url, role, target, url);
    }
  }
}

export function migrateToVersion2(file: Sqlite): void {
  file.execute(TABLES);
  migrateAnswers(file);
  migrateResults(file);
  migrateRelations(file);
  file.execute('DROP TABLE old_links');
}
