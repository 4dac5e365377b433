// Detects soft 404s, which are pages that answer 200 with what the site serves for an address that cannot exist.
import { hasContent, type Answer } from '../document/answer.js';
import { hashesAt } from '../document/content/fingerprint.js';
import type { Content } from '../document/content/hashes.js';
import type { Entry } from '../graph/entry.js';
import { comparisonKey } from '../uri/keys.js';
import { folderOf, pathOf, type ResolvedUrl } from '../uri/resolve.js';

/**
 * The name in a probe's URL. It is the same in every run, so that a site's owner can recognise it in the log. It
 * contains no word that an error page might use.
 */
export const NO_SUCH_NAME = 'hreflint0probe0x9f3c71e2';
const NO_SUCH_NUMBER = '913700042';
const MOST_KINDS = 30;

/** Matches the parameters of a search, a page of a list or a date. Any value gives a valid page, which may be empty. */
const OPEN_ENDED =
  /^(?:q|s|k|query|search\w*|term|keywords?|paged?|offset|start|day|week|month|year|date)=|=\d{4}-\d\d/i;
const INDEX_PAGE = /\/(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

/** What the site served for an address that cannot exist. */
export interface MissingPage {
  words?: Content['words'];
  canonical?: string;
  redirect?: { status?: number; location: string };
  /** The page's text differs from the start page's. That text alone identifies it, so its links need not match too. */
  hasMessage?: boolean;
}

/** The addresses that differ only in the name or id of their page. */
export interface AddressKind {
  probe: ResolvedUrl;
  /**
   * For a kind with a parameter, the address without that parameter. If it serves the same page as the probe, the site
   * ignores the parameter.
   */
  bare?: ResolvedUrl;
}

export function kindOf(url: string): AddressKind | undefined {
  const [, path = '', query] = /^([^?]*)(?:\?(.*))?$/s.exec(url) ?? [];
  if (query === undefined) {
    const slash = path.endsWith('/') ? '/' : '';
    const folder = folderOf(slash ? path.slice(0, -1) : path);
    return pathOf(url) === '/' || pathOf(folder) === '/'
      ? undefined
      : { probe: (folder + NO_SUCH_NAME + slash) as ResolvedUrl };
  }
  const [, name, value = ''] = /^([^=&]+)=([^&]+)$/.exec(query) ?? [];
  if (name === undefined || OPEN_ENDED.test(query)) return undefined;
  const probe = `${path}?${name}=${/^\d+$/.test(value) ? NO_SUCH_NUMBER : NO_SUCH_NAME}`;
  return { probe: probe as ResolvedUrl, bare: path as ResolvedUrl };
}

/**
 * Picks the kinds of address that are worth a probe, which are those that have real pages. Kinds that also have a
 * doubtful page, one without content or with `noindex`, come first.
 */
export function kindsToProbe(entries: Iterable<Entry>): AddressKind[] {
  const kinds = new Map<string, AddressKind & { size: number; real: number; isDoubtful: boolean }>();
  for (const entry of entries) {
    const { url, answer } = entry;
    const isCandidate = answer?.contentHash ?? answer?.location;
    const kind = isCandidate && kindOf(url);
    if (!kind) continue;
    const known = kinds.get(kind.probe) ?? { ...kind, size: 0, real: 0, isDoubtful: false };
    kinds.set(kind.probe, known);
    known.size++;
    if (answer && hasContent(answer)) known.real++;
    known.isDoubtful ||= !answer || !hasContent(answer) || answer.noindex === true;
  }
  return [...kinds.values()]
    .filter(({ size, real }) => size > 1 && real > 0)
    .sort((a, b) => Number(b.isDoubtful) - Number(a.isDoubtful) || b.size - a.size)
    .slice(0, MOST_KINDS);
}

export function hasTextOf(url: string, { contentHash }: Answer, words: Content['words']): boolean {
  return words !== undefined && contentHash?.text === hashesAt(url, words).text;
}

/** Whether the answer for `url` is the site's page for a missing address, or its redirect for one. */
export function isMissingPage(
  url: string,
  answer: Answer,
  { words, canonical, redirect, hasMessage }: MissingPage,
): boolean {
  const { location, status, contentHash } = answer;
  if (location !== undefined) {
    // `/shop` and `/shop/index.html` redirect to `/shop/` because that is their own page, so they are not missing.
    const keyOf = (address: string): string =>
      comparisonKey(address.replace(INDEX_PAGE, '/'), { level: 'loose' });
    return location === redirect?.location && status === redirect.status && keyOf(url) !== keyOf(location);
  }
  if (!words || !contentHash || canonical === url) return false;
  const { text, linkText } = hashesAt(url, words);
  return text === contentHash.text && (hasMessage === true || linkText === contentHash.linkText);
}
