// Version 2 kept no external links.
import type { Sqlite } from '../../../disk/sqlite.js';

const TABLES = `
  CREATE TABLE foreign_urls (
    url TEXT PRIMARY KEY, host TEXT NOT NULL, expect TEXT NOT NULL, hops INTEGER NOT NULL, referrer TEXT NOT NULL, answer TEXT) WITHOUT ROWID;
  CREATE INDEX waiting_on_host ON foreign_urls (host, url) WHERE answer IS NULL;
  ALTER TABLE links ADD mentions TEXT;
  ALTER TABLE relations ADD over_http INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE relations ADD position TEXT`;

export function migrateToVersion3(file: Sqlite): void {
  file.execute(TABLES);
}
