import type { Entry } from '../model/entry.js';
import type { VariantGroup } from '../model/report.js';
import { comparisonKey } from '../uri/keys.js';
import type { Sqlite } from './database.js';
import { ENTRY_COLUMNS, toEntry, type EntryRow } from './urls.js';

export interface Member extends Entry {
  /** How many documents link to this spelling, and the first few of them. */
  links: number;
  linkedFrom: string[];
}

const KEYS_PER_WRITE = 2000;
const LINKING_PAGES_KEPT = 5;

/** The spellings of a site that share a `loose` key. */
export class VariantGroups {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
    file.execute('CREATE TEMP TABLE variant_groups (total REAL, key TEXT, json TEXT)');
  }

  *candidates(): Generator<{ key: string; members: Member[] }> {
    if (!this.#findShared()) return;
    this.#file.execute(`CREATE TEMP TABLE inlinks AS
      SELECT url, max(rank) AS links, json_group_array(page) FILTER (WHERE rank <= ${LINKING_PAGES_KEPT}) AS pages FROM (
        SELECT url, page, row_number() OVER (PARTITION BY url ORDER BY page) AS rank FROM (
          SELECT DISTINCT value AS url, links.url AS page FROM links, json_each(targets) WHERE key < followed AND value IN (SELECT url FROM shared))) GROUP BY url`);
    const sql = `SELECT ${ENTRY_COLUMNS}, key, links, pages FROM shared JOIN urls USING (url) LEFT JOIN inlinks USING (url) ORDER BY key, urls.url`;
    let group: { key: string; members: Member[] } | undefined;
    for (const row of this.#file.rows<[...EntryRow, string, number | null, string | null]>(sql)) {
      if (group && group.key !== row[7]) yield group;
      if (group?.key !== row[7]) group = { key: row[7], members: [] };
      group.members.push({
        ...toEntry(row),
        links: row[8] ?? 0,
        linkedFrom: JSON.parse(row[9] ?? '[]') as string[],
      });
    }
    if (group) yield group;
  }

  save(group: VariantGroup): void {
    this.#file.write(
      'INSERT INTO variant_groups VALUES (?, ?, ?)',
      group.total,
      group.key,
      JSON.stringify(group),
    );
  }

  /** The largest total first. */
  *saved(): Generator<VariantGroup> {
    for (const [json] of this.#file.rows<[string]>(
      'SELECT json FROM variant_groups ORDER BY total DESC, key',
    ))
      yield JSON.parse(json) as VariantGroup;
  }

  #findShared(): boolean {
    this.#file.execute('CREATE TEMP TABLE keys (url TEXT, key TEXT)');
    const batch: [string, string][] = [];
    const write = (): void =>
      this.#file.write(
        'INSERT INTO keys SELECT value ->> 0, value ->> 1 FROM json_each(?)',
        JSON.stringify(batch.splice(0)),
      );
    for (const [url] of this.#file.rows<[string]>('SELECT url FROM urls')) {
      if (batch.push([url, comparisonKey(url, { level: 'loose' })]) >= KEYS_PER_WRITE) write();
    }
    write();
    this.#file.execute(
      'CREATE TEMP TABLE shared AS SELECT * FROM keys WHERE key IN (SELECT key FROM keys GROUP BY key HAVING count(*) > 1)',
    );
    return this.#file.row('SELECT 1 FROM shared LIMIT 1') !== undefined;
  }
}
