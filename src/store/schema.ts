import type { StateFile, Value } from './database.js';
import { migrateToVersion2 } from './migrations/version-2.js';
import { migrateToVersion4 } from './migrations/version-4.js';

/** "hrfl", in the file's header. */
const APPLICATION_ID = 0x6872666c;

const VERSION_1 = `
  PRAGMA application_id = ${APPLICATION_ID};
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE urls (
    url TEXT PRIMARY KEY, expect TEXT NOT NULL, depth INTEGER NOT NULL, hops INTEGER NOT NULL,
    referrer TEXT NOT NULL, file TEXT, outcome TEXT, answer TEXT
  ) WITHOUT ROWID;
  CREATE INDEX waiting ON urls (depth, hops, url) WHERE outcome IS NULL;
  CREATE TABLE verdicts (url TEXT NOT NULL UNIQUE, verdict TEXT NOT NULL);
  CREATE TABLE links (url TEXT NOT NULL UNIQUE, base TEXT NOT NULL, targets TEXT NOT NULL, places TEXT NOT NULL)`;

const VERSION_3 = `
  CREATE TABLE foreign_urls (
    url TEXT PRIMARY KEY, host TEXT NOT NULL, expect TEXT NOT NULL, hops INTEGER NOT NULL, referrer TEXT NOT NULL, answer TEXT) WITHOUT ROWID;
  CREATE INDEX waiting_on_host ON foreign_urls (host, url) WHERE answer IS NULL;
  ALTER TABLE links ADD mentions TEXT;
  ALTER TABLE relations ADD over_http INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE relations ADD position TEXT`;

/** Each step makes the next version. A new file takes them all, so there is one schema however a file came to it. */
const STEPS: ((file: StateFile) => void)[] = [
  (file) => file.execute(VERSION_1),
  migrateToVersion2,
  (file) => file.execute(VERSION_3),
  migrateToVersion4,
];

const STATE_VERSION = STEPS.length;

/** The tables that hold a crawl. */
export const CRAWL_TABLES = [
  'urls',
  'verdicts',
  'more_verdicts',
  'guesses',
  'links',
  'places',
  'ids',
  'relations',
  'foreign_urls',
];

/** Refuses a file that cannot be used. Gives its version, or 0 for an empty one. */
export function versionOf(file: StateFile): number {
  const pragma = (name: string): Value | undefined => [...file.rows(`PRAGMA ${name}`)][0]?.[0];
  if (pragma('application_id') === 0 && pragma('schema_version') === 0) return 0;
  if (pragma('application_id') !== APPLICATION_ID) throw file.refusal('is not a state file of hreflint');
  const version = Number(pragma('user_version'));
  if (version > STATE_VERSION) throw file.refusal('was written by a newer hreflint');
  if (pragma('quick_check(1)') !== 'ok') throw file.refusal('is damaged');
  return version;
}

/** Nothing is awaited here, so all steps fall into one transaction. */
export function upgrade(file: StateFile, from: number): void {
  for (const step of STEPS.slice(from)) step(file);
  if (from < STATE_VERSION) file.execute(`PRAGMA user_version = ${STATE_VERSION}`);
}
