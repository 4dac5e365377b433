/** The tables that several parts of the store share. */
export const SHARED_TABLES = `
  CREATE TEMP TABLE urls (
    url TEXT PRIMARY KEY, expect TEXT NOT NULL, depth INTEGER NOT NULL, hops INTEGER NOT NULL,
    referrer TEXT NOT NULL, linker INTEGER NOT NULL DEFAULT 2, file TEXT, outcome TEXT, answer TEXT) WITHOUT ROWID;
  CREATE INDEX waiting ON urls (depth, hops, url) WHERE outcome IS NULL;
  CREATE TEMP TABLE verdicts (url TEXT NOT NULL UNIQUE, verdict TEXT NOT NULL);
  CREATE TEMP TABLE more_verdicts (url TEXT NOT NULL, finding INTEGER NOT NULL, occurrences TEXT NOT NULL);
  CREATE INDEX more_by_url ON more_verdicts (url);
  CREATE TEMP TABLE guesses (url TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TEMP TABLE links (
    url TEXT NOT NULL, part INTEGER NOT NULL, base TEXT NOT NULL, followed INTEGER NOT NULL, mentions TEXT,
    targets TEXT NOT NULL, fragments TEXT, UNIQUE (url, part));
  CREATE TEMP TABLE places (url TEXT NOT NULL, part INTEGER NOT NULL, places TEXT NOT NULL, UNIQUE (url, part));
  CREATE TEMP TABLE ids (url TEXT NOT NULL UNIQUE, ids TEXT NOT NULL);
  CREATE TEMP TABLE relations (
    document TEXT NOT NULL, role TEXT NOT NULL, target TEXT NOT NULL, label TEXT, subject TEXT NOT NULL,
    over_http INTEGER NOT NULL, position TEXT);
  CREATE TEMP TABLE foreign_urls (
    url TEXT PRIMARY KEY, host TEXT NOT NULL, expect TEXT NOT NULL, hops INTEGER NOT NULL, referrer TEXT NOT NULL,
    answer TEXT) WITHOUT ROWID;
  CREATE INDEX waiting_on_host ON foreign_urls (host, url) WHERE answer IS NULL`;
