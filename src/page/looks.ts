import { crc32 } from 'node:zlib';
import { decodeHTML } from 'entities/decode';
import type { PageContext } from '../lint/link.js';
import type { Extraction } from '../model/link.js';
import { CHALLENGE_MARKERS, type Look } from '../model/looks.js';
import { isToken, type Anatomy } from '../uri/anatomy.js';
import { decodeLeniently } from '../uri/percent.js';

// What a page shows, by its structure alone, of being a wall or an error page.

/** No longer page can be without a word. */
const LONGEST_EMPTY_PAGE = 20_000;
const MOST_WORDS = 5000;
const UNSHOWN = /<(script|style)\b[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)|<[^<>]*>/gi;
const CHALLENGE_URL = /captcha|challenge|turnstile/i;

function wordsIn(text: string): Set<string> {
  // Times, request ids and tokens hold digits.
  return new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.filter((word) => !/\d/.test(word)),
  );
}

function shownWords(html: string): Set<string> {
  return wordsIn(decodeHTML(html.replace(UNSHOWN, ' ')));
}

/** The words of a page, without those that it may echo from its address. */
export function ownWords(html: string, url: string): string[] {
  const echoed = wordsIn(`${url} ${decodeLeniently(url)}`);
  return [...shownWords(html)].filter((word) => !echoed.has(word)).slice(0, MOST_WORDS);
}

export function hasSameWords(html: string, url: string, missingWords: string[]): boolean {
  const [own, echoed] = [ownWords(html, url), wordsIn(`${url} ${decodeLeniently(url)}`)];
  return own.join() === missingWords.filter((word) => !echoed.has(word)).join();
}

export function movesOn({ links }: Extraction): boolean {
  return links.some(
    ({ role, element, attribute }) =>
      role === 'navigation' && (element === 'meta' || attribute === 'refresh' || attribute === 'location'),
  );
}

function leadsOn({ links }: Extraction, page: PageContext): boolean {
  return links.some((link) => {
    const isFollowed = link.role === 'navigation' && /^(?:a|area|frame)$/.test(link.element);
    const url = isFollowed ? page.resolve(link.written.text, link) : undefined;
    return url !== undefined && page.site.owns(url);
  });
}

export function lookOf(extraction: Extraction, page: PageContext, html: string): Look | undefined {
  const { links, hasPasswordField, hasScript, hasForm } = extraction;
  if (hasPasswordField) return 'login';
  if (leadsOn(extraction, page)) return undefined;
  if (links.some(({ element, attribute }) => element === 'script' && attribute === 'src')) return 'shell';
  if (hasScript || hasForm || movesOn(extraction)) return 'bare';
  const isEmpty =
    links.length === 0 && html.length < LONGEST_EMPTY_PAGE && html.replace(UNSHOWN, '').trim() === '';
  return isEmpty ? 'empty' : undefined;
}

/** For a page that leads nowhere. 202 promises an answer that is yet to come. */
export function isChallenge(
  { links }: Extraction,
  html: string,
  status: number | undefined,
  moreMarkers: string[],
): boolean {
  return (
    status === 202 ||
    [...CHALLENGE_MARKERS, ...moreMarkers].some((marker) => html.includes(marker)) ||
    links.some(
      ({ element, written }) => /^(?:script|form|iframe)$/.test(element) && CHALLENGE_URL.test(written.text),
    )
  );
}

/** Equal for pages that differ only in tokens, and in a value that each hands on from link to link. */
export function essenceOf({ links }: Extraction, html: string, { variables }: Anatomy): number {
  const urls = links.map(({ written }) => written.text).join('\n');
  const handedOn = variables.filter(({ name, kind }) => {
    const values = urls
      .split(`${name}=`)
      .slice(1)
      .map((rest) => /^[^&#;/?\n]*/.exec(rest)?.[0]);
    return (
      kind === 'url' || (values.length > 1 && values.length === links.length && new Set(values).size === 1)
    );
  });
  const text = handedOn.reduce(
    (all, { name }) =>
      all
        .split(`${name}=`)
        .map((rest, index) => (index > 0 ? rest.replace(/^[^&#\n]*/, '') : rest))
        .join(),
    urls,
  );
  return crc32(
    `${html.replace(UNSHOWN, ' ')}\n${text}`.replace(/[\w.-]{8,}/g, (word) => (isToken(word) ? '' : word)),
  );
}
