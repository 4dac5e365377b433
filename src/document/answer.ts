import { crc32 } from 'node:zlib';
import type { Role } from '../lint/links/roles.js';
import { isPermanent, type DocumentKind } from '../lint/target.js';
import type { Reason, ReasonCode } from '../messages/reasons.js';
import type { Values } from '../messages/template.js';
import { comparisonKey } from '../uri/keys.js';
import { pathAndQuery, type ResolvedUrl } from '../uri/resolve.js';
import type { BlockSignal } from './block-signal.js';
import type { ContentHash } from './content/hashes.js';

/** What a URL is, once it has been tried. `present`: it answered, and was not linted. */
export interface Answer {
  outcome: 'checked' | 'redirected' | 'missing' | 'skipped' | 'failed' | 'present';
  kind?: DocumentKind;
  status?: number;
  reason?: Reason;
  /** The failure may pass, so trying again makes sense. */
  transient?: boolean;
  location?: ResolvedUrl;
  /** That of the `Location`, which replaces a link's own. */
  fragment?: string;
  /** The `Location` leads from https to http. */
  isInsecure?: boolean;
  canonical?: ResolvedUrl;
  noindex?: boolean;
  /** It asks crawlers not to follow its links. */
  nofollow?: boolean;
  title?: string;
  /** A checksum that is equal for equal bytes and, in a folder, for the URLs of one file. */
  checksum?: number;
  contentHash?: ContentHash;
  /** In a crawl: how many of its words stand in blocks that no earlier page had. */
  newWords?: number;
  /** The earlier page whose own text it repeats. */
  repeats?: string;
  /** For a URL that is missing: one that is not, and differs only in case or Unicode form. */
  existsAs?: string;
  /** For a URL above the base of a folder: the one below it that finds a file. */
  belowBase?: string;
  /** In a folder: the URL under which the file that it finds is read. */
  readAt?: string;
  /** It was not checked, but read for its ids. */
  isReadForIds?: boolean;
  /** The block signal that the answer shows by itself. */
  signal?: BlockSignal;
  /** The block signal that it shows beside the rest of the site. */
  resembles?: BlockSignal;
  /** With `--render`: the site answered 401 or 403 to one of its scripts. */
  isCallRefused?: boolean;
  /** It is the page that the site gives for an address that cannot exist. */
  isLikeMissing?: boolean;
  /** It failed again when the crawl ended. */
  isConfirmed?: boolean;
}

/** Whether a page was checked, although some of its links, ids or signals may have gone unseen. Its cause says why. */
export function isPartlyRead({ outcome, reason }: Pick<Answer, 'outcome' | 'reason'>): boolean {
  return outcome === 'checked' && reason !== undefined;
}

/** Combines the length and the CRC-32 in one number, which can hold 53 bits. */
export function checksumOf(content: string | Buffer): number {
  return (content.length % 2 ** 21) * 2 ** 32 + crc32(content);
}

const WORDS_OF_CONTENT = 3;

/** Whether a page holds anything of its own. A page that was not fingerprinted gets the benefit of the doubt. */
export function hasContent({ outcome, newWords = Infinity }: Answer): boolean {
  return outcome === 'checked' && newWords >= WORDS_OF_CONTENT;
}

/** They blame the URL or the program behind it. Other failures blame the visitor, or pass. */
export const FAILING_STATUSES = [400, 405, 414, 500];

export function isTemporaryRedirect({ outcome, status }: Answer): boolean {
  return outcome === 'redirected' && !isPermanent(status);
}

/** Whether the answer shows by itself that this visitor was not let in. */
export function isDenied({ status, signal, isCallRefused }: Answer): boolean {
  return status === 401 || status === 403 || signal === 'login' || isCallRefused === true;
}

/** The origin is left aside, since a staging site names its canonicals on production's. */
export function hasOtherCanonical(url: string, { canonical }: Answer): boolean {
  const keyOf = (address: string): string =>
    comparisonKey(pathAndQuery(address), { level: 'rfc' }).replace(/\/index\.html?$/, '/');
  return canonical !== undefined && canonical !== url && keyOf(canonical) !== keyOf(url);
}

/** The site asks search engines to leave this page out. */
export function isNonIndexable(url: string, answer: Answer): boolean {
  return answer.noindex === true || hasOtherCanonical(url, answer);
}

export function skipped(code: ReasonCode, values?: Values, because?: Reason): Answer {
  return { outcome: 'skipped', reason: { code, values, because } };
}

/** It was not requested, since it would end the session. */
export function isWithheldLogout(answer: Answer | undefined): boolean {
  return answer?.reason?.because?.code === 'sign_logout';
}

export function failed(reason: Reason, transient = false): Answer {
  return { outcome: 'failed', reason, transient };
}

/** `label` is the language of an alternate. A sitemap says it of a `subject`, at a `line:column`; a page says it of itself. */
export type Relation = [
  role: Role,
  target: ResolvedUrl,
  isOverHttp: boolean,
  label?: string,
  subject?: ResolvedUrl,
  position?: string,
];
