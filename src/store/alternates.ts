import type { Sqlite } from './database.js';

/** Compares what pages and sitemaps say of each other's languages. Its tables are temporary. */
export class Alternates {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
    file.execute(`
      CREATE TEMP TABLE versions (url TEXT PRIMARY KEY, page INTEGER NOT NULL, is_suitable INTEGER NOT NULL) WITHOUT ROWID;
      CREATE TEMP TABLE version_pairs (subject INTEGER, target INTEGER, PRIMARY KEY (subject, target)) WITHOUT ROWID;
      CREATE TEMP TABLE version_ids (page TEXT NOT NULL UNIQUE);
      CREATE TEMP TABLE own_claims (subject INTEGER, label TEXT, target INTEGER, url TEXT, PRIMARY KEY (subject, label)) WITHOUT ROWID;
      CREATE TEMP TABLE doubtful_alternates (url TEXT NOT NULL, doubt TEXT NOT NULL)`);
  }

  /** Each URL that has an alternate, or is one. */
  *urls(): Generator<string> {
    const sql = `SELECT target FROM relations WHERE role = 'hreflang' UNION SELECT subject FROM relations WHERE role = 'hreflang'`;
    for (const [url] of this.#file.rows<[string]>(sql)) yield url;
  }

  /** `page` is equal for URLs that stand for one page. `isSuitable`: the URL was read, and search engines may show it. */
  describe(url: string, page: string, isSuitable: boolean): void {
    this.#file.write('INSERT OR IGNORE INTO version_ids VALUES (?)', page);
    this.#file.write(
      'INSERT INTO versions SELECT ?, rowid, ? FROM version_ids WHERE page = ?',
      url,
      Number(isSuitable),
      page,
    );
  }

  /** Call once, when all are described. Each step is one indexed pass over the alternates. */
  findDoubtful(knowsReturns: boolean): void {
    const claims = `relations JOIN versions AS s ON s.url = relations.subject JOIN versions AS t ON t.url = relations.target`;
    const doubt = (rival: string): string =>
      `json_patch('{}', json_object('page', document, 'position', position, 'subject', s.url, 'hreflang', relations.label, 'rival', ${rival}))`;
    this.#file.execute(`
      INSERT OR IGNORE INTO own_claims SELECT s.page, label, t.page, t.url FROM ${claims}
        WHERE role = 'hreflang' AND position IS NULL AND s.is_suitable AND EXISTS (SELECT 1 FROM relations WHERE position IS NOT NULL);
      INSERT INTO doubtful_alternates SELECT t.url, ${doubt('own.url')} FROM ${claims}
        JOIN own_claims AS own ON own.subject = s.page AND own.label = relations.label
        WHERE role = 'hreflang' AND position IS NOT NULL AND own.target != t.page`);
    if (!knowsReturns) return;
    this.#file.execute(`
      INSERT OR IGNORE INTO version_pairs SELECT s.page, t.page FROM ${claims} WHERE role = 'hreflang';
      INSERT INTO doubtful_alternates SELECT t.url, ${doubt('NULL')} FROM ${claims}
        WHERE role = 'hreflang' AND s.is_suitable AND t.is_suitable AND s.page != t.page
        AND NOT EXISTS (SELECT 1 FROM version_pairs AS back WHERE back.subject = t.page AND back.target = s.page)`);
  }
}
