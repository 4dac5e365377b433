import { diffChars } from 'diff';
import { offsetAt } from '../../excerpt.js';
import type { FoundLink } from '../../lint/links/found-link.js';

/** Above this length, comparing two URLs character by character costs more than the fix is worth. */
const LONGEST_URL = 4000;
// These characters can be inserted unquoted into an attribute, a CSS url(), a JSON string or a Markdown destination.
const HARMLESS = /^[\w%./:~?=#,;+@!$*&-]*$/;

function takesEntities({ attribute, element }: FoundLink): boolean {
  return !/^(?:url\(\)|@import|json-ld:.*|markdown)$/.test(attribute) && element !== 'line';
}

/**
 * Returns the source text that makes `link` read as `url`, and the span that it replaces. Unchanged characters keep
 * their markup, including entities. Returns undefined if `url` needs a character that the link's syntax would have to
 * quote.
 */
export function editFor(
  link: FoundLink,
  url: string,
  source: string,
  trims: boolean,
): { start: number; end: number; text: string } | undefined {
  const { written } = link;
  if (written.start < 0 || written.text.length > LONGEST_URL) return undefined;
  let text = '';
  let index = 0;
  for (const { value, added, removed } of diffChars(written.text, url)) {
    if (added && !HARMLESS.test(value)) return undefined;
    if (added) text += takesEntities(link) ? value.replaceAll('&', '&amp;') : value;
    else if (!removed)
      text += source.slice(offsetAt(written, index), offsetAt(written, index + value.length));
    if (!added) index += value.length;
  }
  const whole = trims ? (link.untrimmed ?? written) : written;
  return { start: whole.start, end: offsetAt(whole, whole.text.length), text };
}
