import type { Entry } from '../model/entry.js';
import type { Place } from '../model/link.js';
import { unpackPlaces } from '../model/places.js';
import type { TargetFacts } from '../model/target.js';
import type { LinkCounts, PageResult, Verdict } from '../model/task.js';
import type { StateFile } from './database.js';
import { ENTRY_COLUMNS, toEntry, type EntryRow } from './frontier.js';

export interface StoredPage extends Entry {
  verdict?: Verdict & LinkCounts;
  /** What the site-wide rules added. */
  siteVerdict?: Verdict;
}

export interface LinkingPage {
  entry: Entry;
  base: string;
  links: { place: Place; target: TargetFacts }[];
}

function parse<Data>(json: string | null): Data | undefined {
  return json === null ? undefined : (JSON.parse(json) as Data);
}

/** What each document held, and what is derived from all of them. Derived tables are temporary. */
export class Results {
  readonly #file: StateFile;

  constructor(file: StateFile) {
    this.#file = file;
    file.execute(`
      CREATE TEMP TABLE facts (url TEXT PRIMARY KEY, facts TEXT NOT NULL) WITHOUT ROWID;
      CREATE TEMP TABLE site_verdicts (url TEXT NOT NULL UNIQUE, verdict TEXT NOT NULL)`);
  }

  save(url: string, { verdict, links }: PageResult): void {
    if (verdict)
      this.#file.write('INSERT OR REPLACE INTO verdicts VALUES (?, ?)', url, JSON.stringify(verdict));
    if (links?.places)
      this.#file.write(
        'INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?)',
        url,
        links.base,
        JSON.stringify(links.targets),
        links.places,
      );
  }

  /** Where `page` links to `target`. */
  placesOf(page: string, target: string): Place[] {
    const sql = 'SELECT key, places FROM links, json_each(targets) WHERE url = ? AND value = ?';
    const [index, places] = this.#file.row<[number, string]>(sql, page, target) ?? [0, '[]'];
    return unpackPlaces(places.split('\n', index + 1)[index] ?? '[]');
  }

  factsOf(url: string): TargetFacts | undefined {
    return parse(this.#file.row<[string]>('SELECT facts FROM facts WHERE url = ?', url)?.[0] ?? null);
  }

  saveFacts(url: string, facts: TargetFacts): void {
    this.#file.write('INSERT OR REPLACE INTO facts VALUES (?, ?)', url, JSON.stringify(facts));
  }

  /** Each checked document, with those of its links whose target has facts. */
  *linkingPages(): Generator<LinkingPage> {
    const hasFacts = this.#file.row('SELECT 1 FROM facts LIMIT 1') !== undefined;
    const hits = `SELECT json_group_array(json_array(key, json(facts))) FROM json_each(targets) JOIN facts ON facts.url = value`;
    const sql = `SELECT ${ENTRY_COLUMNS}, base, ${hasFacts ? `(${hits})` : `'[]'`} FROM urls LEFT JOIN links USING (url) WHERE outcome = 'checked'`;
    for (const row of this.#file.rows<[...EntryRow, string | null, string]>(sql)) {
      const entry = toEntry(row);
      const targets = JSON.parse(row[8]) as [index: number, TargetFacts][];
      const lines =
        targets.length > 0
          ? this.#file.row<[string]>('SELECT places FROM links WHERE url = ?', entry.url)?.[0].split('\n')
          : [];
      const links = targets.flatMap(([index, target]) =>
        unpackPlaces(lines?.[index] ?? '[]').map((place) => ({ place, target })),
      );
      links.sort(
        ({ place: a }, { place: b }) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
      );
      yield { entry, base: row[7] || entry.url, links };
    }
  }

  saveSiteVerdict(url: string, verdict: Verdict): void {
    this.#file.write('INSERT OR REPLACE INTO site_verdicts VALUES (?, ?)', url, JSON.stringify(verdict));
  }

  /** Every URL with all that is known of it, in order. */
  *pages(): Generator<StoredPage> {
    const sql = `SELECT ${ENTRY_COLUMNS}, verdicts.verdict, site_verdicts.verdict
      FROM urls LEFT JOIN verdicts USING (url) LEFT JOIN site_verdicts USING (url) ORDER BY urls.url`;
    for (const row of this.#file.rows<[...EntryRow, string | null, string | null]>(sql)) {
      yield { ...toEntry(row), verdict: parse(row[7]), siteVerdict: parse(row[8]) };
    }
  }
}
