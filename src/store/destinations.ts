import type { Entry } from '../model/entry.js';
import type { Place } from '../model/place.js';
import type { LinkToTarget, Objection } from '../model/problem.js';
import type { Role } from '../model/slots.js';
import type { Destination, TargetFacts, Variant } from '../model/target.js';
import { parsed, type Sqlite } from './database.js';
import type { Documents } from './documents.js';
import { ENTRY_COLUMNS, toEntry, type EntryRow } from './urls.js';

/** A URL that links lead to. It has no entry if only its fragments are of interest. */
export interface Linked extends Pick<Destination, 'isNamedOverHttp' | 'languages' | 'doubtfulAlternates'> {
  url: string;
  entry?: Entry;
  fragments: string[];
  namedAs: Role[];
  variant?: Variant;
}

/** What is to be said of the links to one URL. */
interface Trouble extends Pick<LinkToTarget, 'objections' | 'facts'> {
  /** It has objections that hold for some of its links only, and are kept apart. */
  hasNarrow: boolean;
}

export interface LinkingPage {
  entry: Entry;
  base: string;
  links: LinkToTarget[];
}

/** A page's reference that leads to trouble. */
type Hit = [index: number, target: string, Trouble];

type Text = string | null;

/** What an objection is looked up by, if it is not for all links. One URL may have such an objection on each page of the site. */
function scopeOf({
  problem: { fragment, page, position = '' } = { code: '' },
}: Objection): string | undefined {
  return fragment === undefined ? page && `${page} ${position}` : `#${fragment}`;
}

/** Reading a page's places would otherwise end each batch of writes after one. */
const LINKS_PER_BATCH = 500;
/** Fragments are made distinct in memory, this many at a time. */
const FRAGMENTS_AT_ONCE = 50_000;

/** Turns the links around, so that each URL is judged once, and then finds the places of those that fail. Its tables are temporary. */
export class Destinations {
  readonly #file: Sqlite;
  readonly #documents: Documents;

  constructor(file: Sqlite, documents: Documents) {
    this.#file = file;
    this.#documents = documents;
    file.execute(`
      CREATE TEMP TABLE lesser_spellings (url TEXT PRIMARY KEY, variant TEXT NOT NULL) WITHOUT ROWID;
      CREATE TEMP TABLE linked_fragments (url TEXT NOT NULL UNIQUE, lists TEXT NOT NULL);
      CREATE TEMP TABLE named (url TEXT PRIMARY KEY, roles TEXT NOT NULL, over_http INTEGER, labels TEXT) WITHOUT ROWID;
      CREATE TEMP TABLE doubts (url TEXT NOT NULL UNIQUE, doubts TEXT NOT NULL);
      CREATE TEMP TABLE troubles (url TEXT PRIMARY KEY, trouble TEXT NOT NULL) WITHOUT ROWID;
      CREATE TEMP TABLE narrow_troubles (url TEXT, scope TEXT, objection TEXT NOT NULL);
      CREATE INDEX temp.by_scope ON narrow_troubles (url, scope)`);
  }

  saveVariant(url: string, variant: Variant): void {
    this.#file.write('INSERT INTO lesser_spellings VALUES (?, ?)', url, JSON.stringify(variant));
  }

  /** Call once. */
  *all(): Generator<Linked> {
    this.#gatherFragments();
    this.#file.execute(`
      INSERT INTO named SELECT target, group_concat(DISTINCT role), max(over_http),
        json_group_array(DISTINCT label) FILTER (WHERE label IS NOT NULL) FROM relations GROUP BY target;
      INSERT INTO doubts SELECT url, json_group_array(json(doubt)) FROM doubtful_alternates GROUP BY url`);
    const distinct = (lists: string | null): string[] =>
      lists ? [...new Set((JSON.parse(`[${lists}]`) as string[][]).flat())] : [];
    const sql = `SELECT ${ENTRY_COLUMNS}, lists, roles, variant, over_http, labels, doubts FROM urls LEFT JOIN doubts USING (url) LEFT JOIN linked_fragments USING (url) LEFT JOIN named USING (url) LEFT JOIN lesser_spellings USING (url)`;
    for (const row of this.#file.rows<[...EntryRow, Text, Text, Text, number | null, Text, Text]>(sql)) {
      const namedAs = (row[8]?.split(',') ?? []) as Role[];
      yield {
        url: row[0],
        entry: toEntry(row),
        fragments: distinct(row[7]),
        namedAs,
        variant: parsed(row[9]),
        isNamedOverHttp: row[10] === 1,
        languages: parsed(row[11]),
        doubtfulAlternates: parsed(row[12]),
      };
    }
    const unknown = 'SELECT url, lists FROM linked_fragments WHERE url NOT IN (SELECT url FROM urls)';
    for (const [url, lists] of this.#file.rows<[string, string]>(unknown))
      yield { url, fragments: distinct(lists), namedAs: [] };
  }

  #gatherFragments(): void {
    const byUrl = new Map<string, Set<string>>();
    let held = 0;
    const flush = (): void => {
      this.#file.write(
        `INSERT INTO linked_fragments SELECT value ->> 0, value -> 1 FROM json_each(?) WHERE true
         ON CONFLICT DO UPDATE SET lists = lists || ',' || excluded.lists`,
        JSON.stringify(Array.from(byUrl, ([url, fragments]) => [url, [...fragments]])),
      );
      byUrl.clear();
      held = 0;
    };
    for (const [url, fragments] of this.#documents.fragments()) {
      let known = byUrl.get(url);
      if (!known) byUrl.set(url, (known = new Set()));
      held -= known.size;
      for (const fragment of fragments) known.add(fragment);
      if ((held += known.size) >= FRAGMENTS_AT_ONCE) flush();
    }
    flush();
  }

  /** `facts` are for the rules that judge each link by itself. */
  saveTrouble(url: string, all: Objection[], facts: TargetFacts | undefined): void {
    const objections = all.filter((objection) => scopeOf(objection) === undefined);
    const trouble: Trouble = { objections, facts, hasNarrow: objections.length < all.length };
    this.#file.write('INSERT INTO troubles VALUES (?, ?)', url, JSON.stringify(trouble));
    for (const objection of all) {
      const scope = scopeOf(objection);
      if (scope !== undefined)
        this.#file.write(
          'INSERT INTO narrow_troubles VALUES (?, ?, ?)',
          url,
          scope,
          JSON.stringify(objection),
        );
    }
  }

  /** Each checked document, with those of its links that lead to trouble. */
  *linkingPages(): Generator<LinkingPage> {
    const isTroubled = this.#file.row('SELECT 1 FROM troubles LIMIT 1') !== undefined;
    const hits = `SELECT json_group_array(json_array(key, value, json(trouble))) FROM json_each(targets) JOIN troubles ON troubles.url = value`;
    const sql = `SELECT ${ENTRY_COLUMNS}, base, followed, part, ${isTroubled ? `(${hits})` : `'[]'`} FROM urls LEFT JOIN links USING (url) WHERE outcome = 'checked' ORDER BY urls.url, part`;
    const batch: LinkingPage[] = [];
    let held = 0;
    for (const row of this.#file.rows<[...EntryRow, Text, number | null, number | null, string]>(sql)) {
      let page = batch.at(-1);
      if (page?.entry.url !== row[0]) {
        if (held++ >= LINKS_PER_BATCH) {
          yield* batch.splice(0);
          held = 0;
        }
        batch.push((page = { entry: toEntry(row), base: row[7] || row[0], links: [] }));
      }
      const links = this.#linksOn(row[0], row[9] ?? 0, JSON.parse(row[10]) as Hit[], row[8] ?? 0);
      page.links = page.links.concat(links);
      held += links.length;
    }
    yield* batch;
  }

  #linksOn(page: string, part: number, hits: Hit[], followed: number): LinkToTarget[] {
    if (hits.length === 0) return [];
    const placesAt = this.#documents.placesIn(
      page,
      part,
      hits.reduce((last, [index]) => Math.max(last, index), 0),
    );
    return hits
      .flatMap(([index, target, { objections, facts, hasNarrow }]) =>
        placesAt(index).map((place): LinkToTarget => {
          const own = hasNarrow ? this.#narrowObjections(target, page, place) : [];
          return index < followed
            ? { place, facts, objections: [...objections, ...own] }
            : { place, objections: own.filter(({ problem }) => problem?.fragment !== undefined) };
        }),
      )
      .filter(({ facts, objections }) => facts ?? objections.length > 0)
      .sort(
        ({ place: a }, { place: b }) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
      );
  }

  #narrowObjections(target: string, page: string, { url, line, column }: Place): Objection[] {
    const sql =
      'SELECT json_group_array(json(objection)) FROM narrow_troubles WHERE url = ? AND scope IN (?, ?, ?)';
    const fragment = url.includes('#') ? url.slice(url.indexOf('#')) : null;
    return (
      parsed(this.#file.row<[string]>(sql, target, fragment, `${page} `, `${page} ${line}:${column}`)?.[0]) ??
      []
    );
  }
}
