import type { Entry } from '../model/entry.js';
import type { Place } from '../model/link.js';
import { unpackPlaces } from '../model/places.js';
import type { Page } from '../model/report.js';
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

/** Which of a page's references leads to a target with facts. */
type Hit = [index: number, TargetFacts];

/** Reading a page's places would otherwise end each batch of writes after one. */
const LINKS_PER_BATCH = 500;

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
      CREATE TEMP TABLE report_pages (page TEXT NOT NULL);
      CREATE TEMP TABLE probes (url TEXT PRIMARY KEY, status INTEGER) WITHOUT ROWID;
      CREATE TEMP TABLE site_verdicts (url TEXT NOT NULL UNIQUE, verdict TEXT NOT NULL)`);
  }

  save(url: string, { verdict, links }: Pick<PageResult, 'verdict' | 'links'>): void {
    if (verdict)
      this.#file.write('INSERT OR REPLACE INTO verdicts VALUES (?, ?)', url, JSON.stringify(verdict));
    if (links?.places || links?.base)
      this.#file.write(
        'INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?)',
        url,
        links.base,
        JSON.stringify(links.targets),
        links.places,
      );
  }

  /** The documents that have a `review` suggestion, a few at a time, so that they can be saved again meanwhile. */
  *withReviewSuggestions(): Generator<{ url: string; base: string; verdict: Verdict & LinkCounts }> {
    const sql = `SELECT verdicts.url, base, verdict FROM verdicts LEFT JOIN links USING (url)
      WHERE verdicts.url > ? AND instr(verdict, '"safety":"review"') ORDER BY verdicts.url LIMIT 100`;
    for (let after: string | undefined = ''; after !== undefined;) {
      const batch: [string, string | null, string][] = [
        ...this.#file.rows<[string, string | null, string]>(sql, after),
      ];
      for (const [url, base, verdict] of batch)
        yield { url, base: base || url, verdict: JSON.parse(verdict) as Verdict & LinkCounts };
      after = batch.at(-1)?.[0];
    }
  }

  /** Whether this is the first time that `url` is to be probed. */
  claimProbe(url: string): boolean {
    if (this.#file.row('SELECT 1 FROM probes WHERE url = ?', url)) return false;
    this.#file.write('INSERT INTO probes (url) VALUES (?)', url);
    return true;
  }

  saveProbe(url: string, status: number | undefined): void {
    this.#file.write('UPDATE probes SET status = ? WHERE url = ?', status ?? null, url);
  }

  probedStatusOf(url: string): number | undefined {
    return this.#file.row<[number | null]>('SELECT status FROM probes WHERE url = ?', url)?.[0] ?? undefined;
  }

  /** Where `page` links to `target`. */
  placesOf(page: string, target: string): Place[] {
    const sql = 'SELECT key, places FROM links, json_each(targets) WHERE url = ? AND value = ?';
    const [index, places] = this.#file.row<[number, string]>(sql, page, target) ?? [0, ''];
    return unpackPlaces(places, index)(index);
  }

  saveFacts(url: string, facts: TargetFacts): void {
    this.#file.write('INSERT OR REPLACE INTO facts VALUES (?, ?)', url, JSON.stringify(facts));
  }

  /** Each checked document, with those of its links whose target has facts. */
  *linkingPages(): Generator<LinkingPage> {
    const hasFacts = this.#file.row('SELECT 1 FROM facts LIMIT 1') !== undefined;
    const hits = `SELECT json_group_array(json_array(key, json(facts))) FROM json_each(targets) JOIN facts ON facts.url = value`;
    const sql = `SELECT ${ENTRY_COLUMNS}, base, ${hasFacts ? `(${hits})` : `'[]'`} FROM urls LEFT JOIN links USING (url) WHERE outcome = 'checked'`;
    const batch: LinkingPage[] = [];
    let held = 0;
    for (const row of this.#file.rows<[...EntryRow, string | null, string]>(sql)) {
      const entry = toEntry(row);
      const links = this.#linksTo(entry.url, JSON.parse(row[8]) as Hit[]);
      batch.push({ entry, base: row[7] || entry.url, links });
      held += 1 + links.length;
      if (held < LINKS_PER_BATCH) continue;
      yield* batch.splice(0);
      held = 0;
    }
    yield* batch;
  }

  #linksTo(page: string, hits: Hit[]): LinkingPage['links'] {
    if (hits.length === 0) return [];
    const [packed = ''] = this.#file.row<[string]>('SELECT places FROM links WHERE url = ?', page) ?? [];
    const placesAt = unpackPlaces(
      packed,
      hits.reduce((last, [index]) => Math.max(last, index), 0),
    );
    return hits
      .flatMap(([index, target]) => placesAt(index).map((place) => ({ place, target })))
      .sort(
        ({ place: a }, { place: b }) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
      );
  }

  saveSiteVerdict(url: string, verdict: Verdict): void {
    this.#file.write('INSERT OR REPLACE INTO site_verdicts VALUES (?, ?)', url, JSON.stringify(verdict));
  }

  /** Pages as the report shows them. Kept, since formats read the pages far more cheaply without their findings. */
  saveReportPages(pages: Page[]): void {
    this.#file.write('INSERT INTO report_pages VALUES (?)', JSON.stringify(pages));
  }

  *reportPages(): Generator<Page> {
    for (const [pages] of this.#file.rows<[string]>('SELECT page FROM report_pages ORDER BY rowid'))
      yield* JSON.parse(pages) as Page[];
  }

  /** Every URL with all that is known of it, in order. */
  *pages(): Generator<StoredPage> {
    const sql = `SELECT ${ENTRY_COLUMNS}, verdicts.verdict, site_verdicts.verdict
      FROM urls LEFT JOIN verdicts USING (url) LEFT JOIN site_verdicts USING (url) ORDER BY urls.url`;
    for (const row of this.#file.rows<[...EntryRow, string | null, string | null]>(sql)) {
      const page: StoredPage = toEntry(row);
      page.verdict = parse(row[7]);
      page.siteVerdict = parse(row[8]);
      yield page;
    }
  }
}
