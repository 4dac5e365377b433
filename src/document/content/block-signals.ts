// This module finds block signals in the structure of a single page: hints that it was sent instead of another page.
import type { Extraction } from '../../lint/links/found-link.js';
import type { PageContext } from '../../lint/links/link.js';
import { CHALLENGE_MARKERS, type BlockSignal } from '../block-signal.js';
import type { Content } from './hashes.js';

/** This allows for a search box and the switches of a menu beside the form. */
const MOST_FIELDS_OF_A_LOGIN = 10;
const CHALLENGE_URL = /captcha|challenge|turnstile/i;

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

export function blockSignalOf(
  extraction: Extraction,
  page: PageContext,
  { blocks }: Content,
): BlockSignal | undefined {
  const { links, passwordFields, inputFields = 0, hasScript, hasForm } = extraction;
  // A form that sets a password asks for it twice, and a profile form asks for much more.
  if (passwordFields === 1 && inputFields <= MOST_FIELDS_OF_A_LOGIN) return 'login';
  if (leadsOn(extraction, page)) return undefined;
  if (hasScript || hasForm || movesOn(extraction)) return 'shell';
  return links.length === 0 && blocks.length === 0 ? 'empty' : undefined;
}

/**
 * Whether a page is a bot challenge. Call it only for a page that links nowhere. Status 202 counts because it means
 * that the real answer is yet to come.
 */
export function isChallenge(
  { links }: Extraction,
  html: string,
  status: number | undefined,
  moreMarkers: string[],
): boolean {
  return (
    status === 202 ||
    [...CHALLENGE_MARKERS, ...moreMarkers].some((marker) => html.includes(marker)) ||
    // The simplest challenge is a script that sets a cookie, on a page that loads nothing else.
    (links.length === 0 && /document\.cookie\s*=[^=]/.test(html)) ||
    links.some(
      ({ element, written }) => /^(?:script|form|iframe)$/.test(element) && CHALLENGE_URL.test(written.text),
    )
  );
}
