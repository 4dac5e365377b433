// Version 3 kept all of a document's links in one row and all of its findings in another, however many there were. It
// kept a document's fragments by target URL.
import { parsed, type Sqlite } from '../../../disk/sqlite.js';
import { rowsOf } from './rows.js';

const TABLES = `
  ALTER TABLE links RENAME TO old_links;
  ALTER TABLE places RENAME TO old_places;
  CREATE TABLE links (
    url TEXT NOT NULL, part INTEGER NOT NULL, base TEXT NOT NULL, followed INTEGER NOT NULL, mentions TEXT,
    targets TEXT NOT NULL, fragments TEXT, UNIQUE (url, part));
  CREATE TABLE places (url TEXT NOT NULL, part INTEGER NOT NULL, places TEXT NOT NULL, UNIQUE (url, part));
  CREATE TABLE more_verdicts (url TEXT NOT NULL, finding INTEGER NOT NULL, occurrences TEXT NOT NULL);
  CREATE INDEX more_by_url ON more_verdicts (url);
  INSERT INTO links SELECT url, 0, base, followed, mentions, targets, NULL FROM old_links;
  INSERT INTO places SELECT url, 0, places FROM old_places`;

export function migrateToVersion4(file: Sqlite): void {
  file.execute(TABLES);
  for (const [url, targets, json] of rowsOf<[string, string | null]>(
    file,
    'targets, fragments',
    'old_links',
  )) {
    const byTarget = parsed<Record<string, string[]>>(json);
    if (!byTarget) continue;
    const indexes = new Map((JSON.parse(targets) as string[]).map((target, index) => [target, index]));
    const fragments = Object.entries(byTarget).map(([target, own]) => [indexes.get(target), own]);
    file.write('UPDATE links SET fragments = ? WHERE url = ?', JSON.stringify(fragments), url);
  }
  file.execute('DROP TABLE old_links; DROP TABLE old_places');
}
