// Soft 404s: pages that answer 200 with what the site gives for an address that cannot exist.
import { hasContent, type Answer } from '../document/answer.js';
import { hashesAt } from '../document/content/fingerprint.js';
import type { Content } from '../document/content/hashes.js';
import type { Entry } from '../graph/entry.js';
import { comparisonKey } from '../uri/keys.js';
import { folderOf, pathOf, type ResolvedUrl } from '../uri/resolve.js';

/** The same in every run, so that an owner can tell it in the log. It has no word that an error page might use. */
export const NO_SUCH_NAME = 'hreflint0probe0x9f3c71e2';
const NO_SUCH_NUMBER = '913700042';
const MOST_KINDS = 30;

/** Any value of these gives a valid page, which may be empty: a search, a page of a list, or a date. */
const OPEN_ENDED =
  /^(?:q|s|k|query|search\w*|term|keywords?|paged?|offset|start|day|week|month|year|date)=|=\d{4}-\d\d/i;
const INDEX_PAGE = /\/(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

/** What the site gave for an address that cannot exist. */
export interface MissingPage {
  words?: Content['words'];
  canonical?: string;
  redirect?: { status?: number; location: string };
  /** It has a message that the start page lacks, so its links need not be the same each time. */
  hasMessage?: boolean;
}

/** The addresses that differ only in the name or id of their page. */
export interface AddressKind {
  probe: ResolvedUrl;
  /** For a kind with a parameter: the address without it. If that gives the same page, the parameter is ignored. */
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

/** Picks the kinds of address that are worth a probe: those with real pages, and first those with a doubtful one too. */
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
    // `/shop` and `/shop/index.html` lead to `/shop/` because that is their page.
    const keyOf = (address: string): string =>
      comparisonKey(address.replace(INDEX_PAGE, '/'), { level: 'loose' });
    return location === redirect?.location && status === redirect.status && keyOf(url) !== keyOf(location);
  }
  if (!words || !contentHash || canonical === url) return false;
  const { text, linkText } = hashesAt(url, words);
  return text === contentHash.text && (hasMessage === true || linkText === contentHash.linkText);
}
