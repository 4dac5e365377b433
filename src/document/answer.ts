import { crc32 } from 'node:zlib';
import type { Role } from '../lint/links/roles.js';
import { isPermanent, type Destination, type DocumentFacts, type DocumentKind } from '../lint/target.js';
import type { Reason, ReasonCode } from '../messages/reasons.js';
import type { Values } from '../messages/template.js';
import { comparisonKey } from '../uri/keys.js';
import { pathAndQuery, type ResolvedUrl } from '../uri/resolve.js';
import type { BlockSignal } from './block-signal.js';
import type { ContentHash } from './content/hashes.js';

/** The result of trying a URL. The outcome `present` means that the URL answered but was not linted. */
export interface Answer {
  outcome: 'checked' | 'redirected' | 'missing' | 'skipped' | 'failed' | 'present';
  kind?: DocumentKind;
  status?: number;
  reason?: Reason;
  /** The failure may be temporary, so trying again makes sense. */
  transient?: boolean;
  location?: ResolvedUrl;
  /** For a file, where its instant refresh leads. */
  refreshesTo?: string;
  /** The fragment of the `Location` header, which replaces a link's own fragment. */
  fragment?: string;
  /** The `Location` leads from https to http. */
  isInsecure?: boolean;
  canonical?: ResolvedUrl;
  noindex?: boolean;
  /** The page asks crawlers not to follow its links. */
  nofollow?: boolean;
  title?: string;
  /** A checksum that is equal for equal bytes and, in a folder, for the URLs of one file. */
  checksum?: number;
  contentHash?: ContentHash;
  /** In a crawl, the number of the page's words that are in blocks which no earlier page had. */
  newWords?: number;
  /** The earlier page whose own text this page repeats. */
  repeats?: string;
  /** For a missing URL, an existing URL that differs only in letter case or Unicode form. */
  existsAs?: string;
  /** For a missing target of a source file, the highest folder that is missing too. It is empty if there is none. */
  missingFolder?: string;
  /** The missing page lies in a folder that has no source file at all, so the build may make it. */
  mayBeBuilt?: boolean;
  lacks?: Destination['lacks'];
  fragments?: DocumentFacts['fragments'];
  /** For a URL above a folder's base URL, the same path below the base, if a file exists there. */
  belowBase?: string;
  /** When a folder is checked, the URL under which this URL's file is read. */
  readAt?: string;
  /** The document was not checked. It was only read for its ids. */
  isReadForIds?: boolean;
  /** The block signal that the answer shows by itself. */
  signal?: BlockSignal;
  /** The block signal that the answer shows when it is compared with the rest of the site. */
  resembles?: BlockSignal;
  /** With `--render`, the site answered 401 or 403 to a request from the page's scripts. */
  isCallRefused?: boolean;
  /** The page is the same as the one that the site serves for an address that cannot exist. */
  isLikeMissing?: boolean;
  /** The URL failed again when it was retried at the end of the crawl. */
  isConfirmed?: boolean;
}

/** Whether a page was checked, although some of its links, ids or signals may have gone unseen. Its reason says why. */
export function isPartlyRead({ outcome, reason }: Pick<Answer, 'outcome' | 'reason'>): boolean {
  return outcome === 'checked' && reason !== undefined;
}

/** Combines the length and the CRC-32 in one number, which can hold 53 bits. */
export function checksumOf(content: string | Buffer): number {
  return (content.length % 2 ** 21) * 2 ** 32 + crc32(content);
}

/** Returns the hash of a page's text as a report shows it. */
export function textHashOf({ contentHash }: Answer): string | undefined {
  return contentHash?.whole?.toString(36);
}

const WORDS_OF_CONTENT = 3;

/** Whether a page holds anything of its own. A page that was not fingerprinted gets the benefit of the doubt. */
export function hasContent({ outcome, newWords = Infinity }: Answer): boolean {
  return outcome === 'checked' && newWords >= WORDS_OF_CONTENT;
}

/**
 * These statuses mean that the URL or the program behind it is broken. Other error statuses depend on the visitor, or
 * are temporary.
 */
export const FAILING_STATUSES = [400, 405, 414, 500];

export function isTemporaryRedirect({ outcome, status }: Answer): boolean {
  return outcome === 'redirected' && !isPermanent(status);
}

/** Whether the answer shows by itself that this visitor was not let in. */
export function isDenied({ status, signal, isCallRefused }: Answer): boolean {
  return status === 401 || status === 403 || signal === 'login' || isCallRefused === true;
}

/**
 * Whether the page names another URL as its canonical. The origin is ignored, since a staging site's canonicals point
 * at production.
 */
export function hasOtherCanonical(url: string, { canonical }: Answer): boolean {
  const keyOf = (address: string): string =>
    comparisonKey(pathAndQuery(address), { level: 'rfc' }).replace(/\/index\.html?$/, '/');
  return canonical !== undefined && canonical !== url && keyOf(canonical) !== keyOf(url);
}

/** Whether the site asks search engines to leave this page out. */
export function isNonIndexable(url: string, answer: Answer): boolean {
  return answer.noindex === true || hasOtherCanonical(url, answer);
}

export function skipped(code: ReasonCode, values?: Values, because?: Reason): Answer {
  return { outcome: 'skipped', reason: { code, values, because } };
}

/** Whether the URL was skipped because requesting it would end the session. */
export function isWithheldLogout(answer: Answer | undefined): boolean {
  return answer?.reason?.because?.code === 'sign_logout';
}

export function failed(reason: Reason, transient = false): Answer {
  return { outcome: 'failed', reason, transient };
}

/**
 * A canonical, an alternate or a sitemap entry. `label` is the language of an alternate. For an alternate in a
 * sitemap, `subject` is the page that it belongs to, and `position` is its `line:column`. On a page, the subject is
 * that page itself.
 */
export type Relation = [
  role: Role,
  target: ResolvedUrl,
  isOverHttp: boolean,
  label?: string,
  subject?: ResolvedUrl,
  position?: string,
];
