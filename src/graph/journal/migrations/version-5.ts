// Version 4 held the crawl's queue and all its tables. Version 5 holds only the result of each request.
import { parsed, type Sqlite } from '../../../disk/sqlite.js';
import { rowsOf } from './rows.js';

type Text = string | null;

interface OldAnswer {
  outcome: string;
  looksLike?: string;
  /** The content's length and its CRC-32, separated by a colon. */
  digest?: string;
  lacksFacts?: boolean;
  cause?: { code: string };
}

interface OldPlace {
  element: string;
  attribute: string;
  carrier?: string;
}

interface OldVerdict {
  findings: { occurrences: OldPlace[] }[];
  actions?: string[];
  hasMore?: boolean;
}

const SIGNALS: Record<string, string> = { shell: 'shell', bare: 'shell', empty: 'empty', data: 'empty' };

const OLD_TABLES = 'urls verdicts more_verdicts guesses links places ids relations foreign_urls'.split(' ');

const REFERENCES_PER_BLOCK = 16;

/** Adds `carrier`, because version 1 did not record whether a link came from a header or from the text. */
function withCarrier(place: OldPlace): OldPlace {
  const isHeader = place.element === 'header' && /^(?:link|location|refresh)$/.test(place.attribute);
  return { carrier: isHeader ? 'header' : 'text', ...place };
}

/** Version 4 had a line for the settings, and one for each reference. */
function blocksOf(file: Sqlite, url: string): unknown[] {
  const [places] = file.row<[string]>('SELECT places FROM places WHERE url = ?', url) ?? [];
  const [settings = '', ...lines] = places?.split('\n') ?? [];
  const references = lines.map((line) => parsed(line));
  const blocks: unknown[] = [parsed<OldPlace[]>(settings)?.map(withCarrier) ?? []];
  while (references.length > 0) blocks.push(references.splice(0, REFERENCES_PER_BLOCK));
  return blocks;
}

function answerOf({ looksLike = '', digest, lacksFacts, cause, ...rest }: OldAnswer): object {
  const [length = 0, crc] = digest?.split(':').map(Number) ?? [];
  return {
    ...rest,
    signal: SIGNALS[looksLike],
    resembles: undefined,
    checksum: crc === undefined ? undefined : (length % 2 ** 21) * 2 ** 32 + crc,
    reason: lacksFacts ? { code: 'read_by_0_1' } : cause,
  };
}

function lintResultOf(file: Sqlite, url: string): object | undefined {
  const old = parsed<OldVerdict>(file.row<[string]>('SELECT verdict FROM verdicts WHERE url = ?', url)?.[0]);
  if (!old) return undefined;
  const { actions, hasMore, ...result } = old;
  for (const finding of result.findings) finding.occurrences = finding.occurrences.map(withCarrier);
  const sql = 'SELECT finding, occurrences FROM more_verdicts WHERE url = ? ORDER BY rowid';
  for (const [finding, piece] of hasMore ? file.rows<[number, string]>(sql, url) : [])
    result.findings[finding]?.occurrences.push(...(JSON.parse(piece) as OldPlace[]));
  return { ...result, unsafeLinks: actions };
}

/** Rebuilds a document's links. Version 4 kept each expectation with the link's target, and not with the link. */
function linksOf(file: Sqlite, url: string): object | undefined {
  const row = file.row<[string, number, Text, string, Text]>(
    'SELECT base, followed, mentions, targets, fragments FROM links WHERE url = ?',
    url,
  );
  if (!row) return undefined;
  const [base, followed, mentions, json, fragments] = row;
  const targets = JSON.parse(json) as string[];
  const expects: string[] = [];
  const foreign: string[] = [];
  for (const target of targets.slice(0, followed)) {
    const [external] = file.row<[string]>('SELECT expect FROM foreign_urls WHERE url = ?', target) ?? [];
    if (external) foreign.push(external);
    else expects.push(file.row<[string]>('SELECT expect FROM urls WHERE url = ?', target)?.[0] ?? 'page');
  }
  const [relations] =
    file.row<[string]>(
      `SELECT json_group_array(json_array(role, target, json(iif(over_http, 'true', 'false')), label, subject, position))
       FROM relations WHERE document = ?`,
      url,
    ) ?? [];
  return {
    targets,
    expects,
    external: foreign,
    base,
    fragments: parsed(fragments) ?? [],
    mentions: parsed(mentions),
    relations: parsed(relations),
  };
}

/** Returns the unsafe requests that were not sent for a page. The requests of its scripts are recorded nowhere else. */
function withheldFor(file: Sqlite, url: string): object[] {
  const sql = `SELECT json_group_array(json_object('url', url, 'unsafeReason', substr(answer ->> '$.cause.because.code', 6)))
    FROM urls WHERE referrer = ? AND expect = 'action' AND hops = 0 AND answer ->> '$.cause.because.code' LIKE 'sign%'`;
  return parsed(file.row<[string]>(sql, url)?.[0]) ?? [];
}

/**
 * Version 4 replaced secrets with labels, which cannot be undone. A result that holds a label is not saved, so its page
 * is requested again.
 */
function save(file: Sqlite, url: string, expect: string, result: object): void {
  const json = JSON.stringify([result, ...blocksOf(file, url)]);
  if (!(url + json).includes('REDACTED-'))
    file.write('INSERT OR REPLACE INTO results (url, expect, result) VALUES (?, ?, ?)', url, expect, json);
}

export function migrateToVersion5(file: Sqlite): void {
  file.execute(`
    CREATE TABLE results (
      id INTEGER PRIMARY KEY AUTOINCREMENT, url TEXT NOT NULL, expect TEXT NOT NULL, result TEXT NOT NULL, UNIQUE (url, expect));
    CREATE INDEX by_document ON relations (document);
    CREATE INDEX by_referrer ON urls (referrer) WHERE expect = 'action'`);
  for (const [url, expect, json] of rowsOf<[string, Text]>(file, 'expect, answer', 'urls')) {
    const answer = parsed<OldAnswer>(json);
    // These rows are dropped. A continued crawl decides again what to skip, and it requests binary data, login forms
    // and sitemaps of several parts again.
    if (
      !answer ||
      answer.outcome === 'skipped' ||
      answer.cause?.code === 'binary' ||
      /^(?:login|call_)/.test(answer.looksLike ?? '') ||
      file.row('SELECT 1 FROM links WHERE url = ? AND part > 0', url)
    )
      continue;
    save(file, url, expect, {
      answer: answerOf(answer),
      lintResult: lintResultOf(file, url),
      links: linksOf(file, url),
      ids: parsed(file.row<[string]>('SELECT ids FROM ids WHERE url = ?', url)?.[0]),
      withheld: withheldFor(file, url),
    });
  }
  for (const [url, json] of rowsOf<[Text]>(file, 'answer', 'foreign_urls')) {
    const answer = parsed<OldAnswer>(json);
    if (answer && answer.outcome !== 'skipped') save(file, url, 'external', { answer: answerOf(answer) });
  }
  for (const table of OLD_TABLES) file.execute(`DROP TABLE ${table}`);
}
