import { unpackPlaces } from '../model/packed-places.js';
import type { Place } from '../model/place.js';
import type { PageResult, SiteLinks } from '../model/task.js';
import { hasGuesses, type Verdict } from '../model/verdict.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { parsed, type Sqlite } from './database.js';
import type { ForeignUrls } from './foreign-urls.js';
import { rowsOf } from './rows.js';
import { Verdicts } from './verdicts.js';

/** What each document held: its findings, links, ids and relations. */
export class Documents {
  readonly #file: Sqlite;
  readonly #foreign: ForeignUrls;
  readonly #verdicts: Verdicts;
  /** Made on first use, since few crawls need it. */
  #hasIndex = false;

  constructor(file: Sqlite, foreign: ForeignUrls) {
    this.#foreign = foreign;
    this.#verdicts = new Verdicts(file, 'verdicts');
    this.#file = file;
  }

  save(url: string, { verdict, ids }: Pick<PageResult, 'verdict' | 'ids'>): void {
    const file = this.#file;
    if (verdict) this.#verdicts.save(url, verdict);
    if (verdict && hasGuesses(verdict)) file.write('INSERT OR IGNORE INTO guesses VALUES (?)', url);
    if (ids) file.write('INSERT OR REPLACE INTO ids VALUES (?, ?)', url, JSON.stringify(ids));
  }

  saveLinks(url: string, part: number, links: SiteLinks): void {
    const file = this.#file;
    const { base, targets, expects, fragments, places, relations, mentions, foreign = [] } = links;
    if (places || base) {
      const sql = `INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?, nullif(?, '[]'))`;
      const lists = [mentions, targets, fragments].map((list) => (list ? JSON.stringify(list) : null));
      file.write(sql, url, part, base, expects.length + foreign.length, ...lists);
      file.write('INSERT OR REPLACE INTO places VALUES (?, ?, ?)', url, part, places);
    }
    if (foreign.length > 0)
      this.#foreign.add(
        foreign.map((expect, index) => [targets[expects.length + index] as ResolvedUrl, expect]),
        0,
        url,
      );
    if (relations.length > 0) {
      const sql = `INSERT INTO relations (document, role, target, over_http, label, subject, position)
        SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, coalesce(value ->> 4, ?), value ->> 5 FROM json_each(?)`;
      file.write(sql, url, url, JSON.stringify(relations));
    }
  }

  /** The documents that have a `review` suggestion. */
  *withGuesses(): Generator<{ url: string; base: string; verdict: Verdict }> {
    const columns = '(SELECT base FROM links WHERE links.url = guesses.url), verdict';
    const rows = rowsOf<[string | null, string]>(this.#file, columns, 'guesses JOIN verdicts USING (url)');
    for (const [url, base, verdict] of rows)
      yield { url, base: base || url, verdict: this.#verdicts.from(url, verdict) as Verdict };
  }

  verdictOf(url: string): Verdict | undefined {
    return this.#verdicts.from(
      url,
      this.#file.row<[string]>('SELECT verdict FROM verdicts WHERE url = ?', url)?.[0],
    );
  }

  /** Of a large sitemap, only the first. */
  targetsOf(url: string): string[] {
    return parsed(this.#file.row<[string]>('SELECT targets FROM links WHERE url = ?', url)?.[0]) ?? [];
  }

  /** Of a large sitemap, only the first part. */
  linksOf(url: string): Pick<SiteLinks, 'targets' | 'fragments'> {
    const sql = 'SELECT targets, fragments FROM links WHERE url = ?';
    const [targets, fragments] = this.#file.row<[string, string | null]>(sql, url) ?? [];
    return { targets: parsed(targets) ?? [], fragments: parsed(fragments) ?? [] };
  }

  /** Each checked page and stylesheet, with the URLs of the site that a visitor or a browser reaches from it. */
  *withLinks(): Generator<[url: string, targets: string[]]> {
    const sql = `SELECT url, targets, followed, mentions FROM links JOIN urls USING (url)
      WHERE outcome = 'checked' AND answer ->> 'kind' IN ('html', 'markdown', 'css')`;
    for (const [url, json, followed, mentions] of this.#file.rows<[string, string, number, string | null]>(
      sql,
    )) {
      const targets = (JSON.parse(json) as string[]).slice(0, followed);
      const mentioned = mentions && new Set(parsed<number[]>(mentions));
      yield [url, mentioned ? targets.filter((_target, index) => !mentioned.has(index)) : targets];
    }
  }

  /** Forgets what the answers of blocked pages held, since those are not the site's pages. */
  forgetUnchecked(): void {
    const unchecked = `SELECT url FROM urls WHERE outcome IN ('failed', 'skipped')`;
    for (const table of ['verdicts', 'more_verdicts', 'guesses', 'links', 'places', 'ids'])
      this.#file.write(`DELETE FROM ${table} WHERE url IN (${unchecked})`);
    this.#file.write(`DELETE FROM relations WHERE document IN (${unchecked})`);
  }

  /** The fragments that the links of one document give to one URL. */
  *fragments(): Generator<[target: string, fragments: string[]]> {
    const sql = 'SELECT targets, fragments FROM links WHERE fragments IS NOT NULL';
    for (const row of this.#file.rows<[string, string]>(sql)) {
      const targets = JSON.parse(row[0]) as string[];
      for (const [index, fragments] of JSON.parse(row[1]) as SiteLinks['fragments'])
        yield [targets[index] as string, fragments];
    }
  }

  isInSitemap(url: string): boolean {
    if (!this.#hasIndex)
      this.#file.execute(
        `CREATE INDEX IF NOT EXISTS in_sitemap ON relations (target) WHERE role = 'sitemap-entry'`,
      );
    this.#hasIndex = true;
    return (
      this.#file.row(`SELECT 1 FROM relations WHERE role = 'sitemap-entry' AND target = ?`, url) !== undefined
    );
  }

  /** How many distinct URLs have each of `codes` as advice. */
  spreadOf(codes: string[]): Map<string, number> {
    const resolvedIn = (list: string): string =>
      `(SELECT json_group_array(one.value ->> 'resolved') FROM json_each(${list}) AS one)`;
    // Materialized, or SQLite would read a finding's whole JSON again for each of its occurrences.
    const sql = `WITH advice AS MATERIALIZED (
        SELECT url, finding.key AS finding, finding.value ->> 'code' AS code, ${resolvedIn(`finding.value, '$.occurrences'`)} AS urls
        FROM verdicts, json_each(verdict, '$.findings') AS finding
        WHERE instr(verdict, '"info"') AND code IN (SELECT value FROM json_each(?)) AND finding.value ->> 'severity' = 'info'),
      pieces AS (SELECT code, urls FROM advice
        UNION ALL SELECT code, ${resolvedIn('occurrences')} FROM advice JOIN more_verdicts USING (url, finding))
      SELECT code, count(DISTINCT value) FROM pieces, json_each(urls) GROUP BY code`;
    return new Map(this.#file.rows<[string, number]>(sql, JSON.stringify(codes)));
  }

  idsOf(url: string): string[] | undefined {
    return parsed(this.#file.row<[string]>('SELECT ids FROM ids WHERE url = ?', url)?.[0]);
  }

  /** Gives the places of the references in one part of `page`, by their index up to `lastIndex`. */
  placesIn(page: string, part: number, lastIndex: number): (index: number) => Place[] {
    const sql = 'SELECT places FROM places WHERE url = ? AND part = ?';
    return unpackPlaces(this.#file.row<[string]>(sql, page, part)?.[0] ?? '', lastIndex);
  }

  /** Where `page` first links to `target`. */
  placesOf(page: string, target: string): Place[] {
    const sql = 'SELECT key, part FROM links, json_each(targets) WHERE url = ? AND value = ?';
    const [index, part = 0] = this.#file.row<[number, number]>(sql, page, target) ?? [];
    return index === undefined ? [] : this.placesIn(page, part, index)(index);
  }
}
