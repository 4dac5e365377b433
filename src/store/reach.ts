import type { Sqlite } from './database.js';

/** How links and sitemaps lead to one URL. */
export interface Reached {
  inlinks: number;
  /** `indirect`: a sitemap lists a URL that redirects to it. */
  listed?: 'direct' | 'indirect';
  /** A page that is linked names it as its canonical. */
  isCanonicalOfLinked: boolean;
}

export const REACH_COLUMNS = 'inlinks, listed, is_canonical_of_linked';
export type ReachRow = [
  inlinks: number | null,
  listed: (Reached['listed'] & string) | null,
  isCanonicalOfLinked: number | null,
];

export function toReached([inlinks, listed, isCanonicalOfLinked]: ReachRow): Reached {
  return {
    inlinks: inlinks ?? 0,
    listed: listed ?? undefined,
    isCanonicalOfLinked: isCanonicalOfLinked === 1,
  };
}

/** Keeps that for each URL. Its table is temporary. */
export class Reach {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
    file.execute(`CREATE TEMP TABLE reach (url TEXT PRIMARY KEY, inlinks INTEGER NOT NULL DEFAULT 0, listed TEXT,
      is_canonical_of_linked INTEGER) WITHOUT ROWID`);
  }

  get hasSitemapEntries(): boolean {
    return this.#file.row(`SELECT 1 FROM relations WHERE role = 'sitemap-entry' LIMIT 1`) !== undefined;
  }

  addInlinks(counts: Map<string, number>): void {
    this.#file.write(
      `INSERT INTO reach (url, inlinks) SELECT value ->> 0, value ->> 1 FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET inlinks = inlinks + excluded.inlinks`,
      JSON.stringify([...counts]),
    );
  }

  /** Call when all links are counted. */
  addRelations(): void {
    this.#file.execute(`
      INSERT INTO reach (url, listed) SELECT target, 'direct' FROM relations WHERE role = 'sitemap-entry'
        ON CONFLICT DO UPDATE SET listed = 'direct';
      UPDATE reach SET is_canonical_of_linked = 1 WHERE listed IS NOT NULL AND inlinks = 0 AND url IN (
        SELECT target FROM relations JOIN reach AS linked ON linked.url = document WHERE role = 'canonical' AND linked.inlinks > 0)`);
  }

  /** If a sitemap lists `alias`, that counts for `url`. */
  passOnListing(alias: string, url: string, how: NonNullable<Reached['listed']>): void {
    this.#file.write(
      `INSERT INTO reach (url, listed) SELECT ?, ? FROM reach WHERE url = ? AND listed IS NOT NULL
        ON CONFLICT DO UPDATE SET listed = coalesce(listed, excluded.listed)`,
      url,
      how,
      alias,
    );
  }

  of(url: string): Reached {
    return toReached(
      this.#file.row<ReachRow>(`SELECT ${REACH_COLUMNS} FROM reach WHERE url = ?`, url) ?? [0, null, null],
    );
  }
}
