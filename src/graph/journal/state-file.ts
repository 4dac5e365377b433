import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Sqlite, type Value } from '../../disk/sqlite.js';
import { codeOf, isDiskFailure, messageOf, UserError } from '../../errors.js';
import { migrateToVersion2 } from './migrations/version-2.js';
import { migrateToVersion3 } from './migrations/version-3.js';
import { migrateToVersion4 } from './migrations/version-4.js';
import { migrateToVersion5 } from './migrations/version-5.js';

/** The letters "hrfl", which SQLite stores in the file's header. */
const APPLICATION_ID = 0x6872666c;
/** The first of these upgrades a file of version 1. */
const MIGRATIONS = [migrateToVersion2, migrateToVersion3, migrateToVersion4, migrateToVersion5];
const STATE_VERSION = MIGRATIONS.length + 1;

const TABLES = `
  PRAGMA application_id = ${APPLICATION_ID};
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, url TEXT NOT NULL, expect TEXT NOT NULL, result TEXT NOT NULL, UNIQUE (url, expect))`;

/** What must stay the same for a crawl to be continued. */
export interface Identity {
  site: string;
  /** A hash of the rules and the scope. */
  rules: string;
  /** The hashes that earlier releases wrote for the same settings. */
  formerRules: string[];
  /** The config's `rules_version`, which is empty if it is not set. */
  rulesVersion: string;
  codes: Set<string>;
}

function refusal(path: string, reason: string): UserError {
  return new UserError(`The state file ${path} ${reason}. It was left as it is; name another with --state.`);
}

/** Returns the version of a file that can be used, or 0 for an empty file. */
function versionOf(file: Sqlite, path: string): number {
  const pragma = (name: string): Value | undefined => [...file.rows(`PRAGMA ${name}`)][0]?.[0];
  if (pragma('application_id') === 0 && pragma('schema_version') === 0) return 0;
  if (pragma('application_id') !== APPLICATION_ID) throw refusal(path, 'is not a state file of hreflint');
  const version = Number(pragma('user_version'));
  if (version > STATE_VERSION) throw refusal(path, 'was written by a newer hreflint');
  if (pragma('quick_check(1)') !== 'ok') throw refusal(path, 'is damaged');
  return version;
}

function setMeta(file: Sqlite, key: string, value: string): void {
  file.write('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
}

/**
 * Marks the crawl as finished and deletes its results. They are of no more use, and they may hold text that was
 * recognised as a secret only later.
 */
export function markFinished(file: Sqlite): void {
  setMeta(file, 'finished', 'yes');
  file.execute('DELETE FROM results');
}

/** Files before version 5 did not save `rules_version`, so only the codes of their findings can show that it changed. */
function hasOtherRulesVersion(
  file: Sqlite,
  saved: string | undefined,
  { rulesVersion, codes }: Identity,
): boolean {
  if (saved !== undefined) return saved !== rulesVersion;
  const sql = `SELECT DISTINCT value ->> 'code' FROM results, json_each(result, '$[0].lintResult.findings')`;
  return [...file.rows<[string]>(sql)].some(([code]) => !codes.has(code));
}

/** Refuses a file that holds another crawl, and upgrades any other. Nothing is awaited, so this is one transaction. */
function claim(file: Sqlite, path: string, identity: Identity): void {
  const version = versionOf(file, path);
  const meta = new Map(version > 0 ? file.rows<[string, string]>('SELECT key, value FROM meta') : []);
  const isUnfinished = meta.get('finished') === 'no';
  if (meta.size > 0 && meta.get('site') !== identity.site)
    throw refusal(path, `holds a crawl of another site (${meta.get('site')})`);
  if (isUnfinished && ![identity.rules, ...identity.formerRules].includes(meta.get('rules') ?? ''))
    throw refusal(path, 'holds an unfinished crawl with another rule set or scope');

  if (version === 0) file.execute(TABLES);
  else for (const migrate of MIGRATIONS.slice(version - 1)) migrate(file);
  file.execute(`PRAGMA user_version = ${STATE_VERSION}`);
  if (isUnfinished && hasOtherRulesVersion(file, meta.get('rulesVersion'), identity))
    throw refusal(path, 'holds an unfinished crawl with another rule set (rules_version)');
  // A finished crawl is never reported again as if it were today's.
  if (!isUnfinished) file.execute('DELETE FROM results');
  const { site, rules, rulesVersion } = identity;
  for (const [key, value] of Object.entries({ site, rules, rulesVersion, finished: 'no' }))
    setMeta(file, key, value);
}

/**
 * Opens a state file and locks it for this run. Every state file survives a killed process, and a file that the user
 * named also survives a power cut.
 */
export function openStateFile(path: string, identity: Identity, isTemporary: boolean): Sqlite {
  let file: Sqlite;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // The file holds what the site shows only to logged-in users, so only its owner may read it. SQLite gives its own
    // side files the same mode.
    if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
    file = new Sqlite(path);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot open the state file ${path}: ${codeOf(error) ? messageOf(error) : 'it is a folder, or not writable'}.`,
    );
  }
  try {
    file.configure(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384; PRAGMA secure_delete = ON;
      PRAGMA synchronous = ${isTemporary ? 'OFF' : 'NORMAL'}; BEGIN EXCLUSIVE; COMMIT`);
    claim(file, path, identity);
    return file;
  } catch (error) {
    file.rollBack();
    file.close();
    if (error instanceof UserError || isDiskFailure(error)) throw error;
    const isBusy = codeOf(error).includes('BUSY');
    throw refusal(
      path,
      isBusy ? 'is in use by another run' : `is damaged, or not a state file (${messageOf(error)})`,
    );
  }
}
