import type { Entry } from '../model/entry.js';
import type { Page } from '../model/report.js';
import { applyProofs, type LinkCounts, type Proof, type Verdict } from '../model/verdict.js';
import { parsed, type Sqlite } from './database.js';
import { REACH_COLUMNS, toReached, type Reached, type ReachRow } from './reach.js';
import { ENTRY_COLUMNS, toEntry, type EntryRow } from './urls.js';
import { Verdicts } from './verdicts.js';

export interface StoredPage extends Entry {
  verdict?: Verdict & LinkCounts;
  /** What the pass over the whole site added. */
  siteVerdict?: Verdict;
  reached: Reached;
}

/** Each URL with all verdicts on it, as reports read them. Its tables are temporary. */
export class JudgedPages {
  readonly #file: Sqlite;
  readonly #verdicts: Verdicts<Verdict & LinkCounts>;
  readonly #siteVerdicts: Verdicts;

  constructor(file: Sqlite) {
    this.#file = file;
    this.#verdicts = new Verdicts(file, 'verdicts');
    this.#siteVerdicts = new Verdicts(file, 'site_verdicts');
    file.execute(`
      CREATE TEMP TABLE site_verdicts (url TEXT NOT NULL UNIQUE, verdict TEXT NOT NULL);
      CREATE TEMP TABLE more_site_verdicts (url TEXT NOT NULL, finding INTEGER NOT NULL, occurrences TEXT NOT NULL);
      CREATE INDEX temp.more_of_site_by_url ON more_site_verdicts (url);
      CREATE TEMP TABLE proofs (url TEXT NOT NULL UNIQUE, proofs TEXT NOT NULL);
      CREATE TEMP TABLE report_pages (page TEXT NOT NULL)`);
  }

  saveSiteVerdict(url: string, verdict: Verdict): void {
    if (verdict.findings.length + verdict.ignored + verdict.errors.length > 0)
      this.#siteVerdicts.save(url, verdict);
  }

  /** For the document's own verdict. */
  saveProofs(url: string, proofs: Proof[]): void {
    this.#file.write('INSERT INTO proofs VALUES (?, ?)', url, JSON.stringify(proofs));
  }

  /** In the order of their URLs. */
  *all(): Generator<StoredPage> {
    const sql = `SELECT ${ENTRY_COLUMNS}, verdicts.verdict, site_verdicts.verdict, proofs, ${REACH_COLUMNS} FROM urls LEFT JOIN verdicts USING (url) LEFT JOIN site_verdicts USING (url) LEFT JOIN proofs USING (url) LEFT JOIN reach USING (url) ORDER BY urls.url`;
    for (const row of this.#file.rows<
      [...EntryRow, string | null, string | null, string | null, ...ReachRow]
    >(sql)) {
      const page: StoredPage = Object.assign(toEntry(row), {
        reached: toReached([row[10], row[11], row[12]]),
      });
      page.verdict = this.#verdicts.from(page.url, row[7]);
      page.siteVerdict = this.#siteVerdicts.from(page.url, row[8]);
      if (page.verdict) applyProofs(page.verdict, parsed(row[9]) ?? []);
      yield page;
    }
  }

  verdictsOf(url: string): Pick<StoredPage, 'verdict' | 'siteVerdict'> {
    const rowIn = (table: string): string | undefined =>
      this.#file.row<[string]>(`SELECT verdict FROM ${table} WHERE url = ?`, url)?.[0];
    return {
      verdict: this.#verdicts.from(url, rowIn('verdicts')),
      siteVerdict: this.#siteVerdicts.from(url, rowIn('site_verdicts')),
    };
  }

  /** Pages as the report shows them. Kept, since formats read the pages far more cheaply without their findings. */
  saveReportPages(pages: Page[]): void {
    this.#file.write('INSERT INTO report_pages VALUES (?)', JSON.stringify(pages));
  }

  *reportPages(): Generator<Page> {
    for (const [pages] of this.#file.rows<[string]>('SELECT page FROM report_pages ORDER BY rowid'))
      yield* JSON.parse(pages) as Page[];
  }
}
