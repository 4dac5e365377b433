import { offsetAt } from '../excerpt.js';
import { parseAsBrowser } from '../uri/resolve.js';
import { holdsTemplateSyntax } from '../uri/template-syntax.js';
import type { FoundLink } from './links/found-link.js';
import type { Suggestion } from './schema.js';

// Rules suggest a fix from the URL alone. Whether that fix is safe also depends on what else reads the URL's text, such
// as a script or a template engine.

function routeOf(url: string): string | undefined {
  const hash = url.indexOf('#');
  return /^#[/!]/.test(url.slice(hash)) ? parseAsBrowser(url.slice(hash), 'http://host/')?.hash : undefined;
}

/** Drops a suggestion, or downgrades it to `review`, for reasons that apply to `url` wherever it appears. */
export function suggestionForUrl(url: string, suggestion: Suggestion | undefined): Suggestion | undefined {
  // U+FFFD stands for bytes that are lost.
  if (!suggestion || url.includes('\ufffd') || holdsTemplateSyntax(url)) return undefined;
  // A page's scripts read a route in the fragment without decoding it, so a change to the route needs review.
  return routeOf(url) === routeOf(suggestion.url) ? suggestion : { ...suggestion, safety: 'review' };
}

/** Drops a suggestion, or downgrades it to `review`, for reasons that apply to one occurrence in a document. */
export function suggestionForPlace(
  { written, isGuess, isMisread }: FoundLink,
  suggestion: Suggestion | undefined,
  isInTemplate?: (start: number, end: number) => boolean,
): Suggestion | undefined {
  if (!suggestion || isMisread || isInTemplate?.(written.start, offsetAt(written, written.text.length)))
    return undefined;
  return isGuess ? { ...suggestion, safety: 'review' } : suggestion;
}
