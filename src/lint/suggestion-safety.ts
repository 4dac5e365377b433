import { offsetAt } from '../excerpt.js';
import { parseAsBrowser } from '../uri/resolve.js';
import { holdsTemplateSyntax } from '../uri/template-syntax.js';
import type { FoundLink } from './links/found-link.js';
import type { Suggestion } from './schema.js';

// Rules mend a URL. Whether that is an honest fix also depends on who else reads its text.

function routeOf(url: string): string | undefined {
  const hash = url.indexOf('#');
  return /^#[/!]/.test(url.slice(hash)) ? parseAsBrowser(url.slice(hash), 'http://host/')?.hash : undefined;
}

/** What is left of a suggestion for `url`, wherever it stands. */
export function suggestionForUrl(url: string, suggestion: Suggestion | undefined): Suggestion | undefined {
  // U+FFFD stands for bytes that are lost.
  if (!suggestion || url.includes('\ufffd') || holdsTemplateSyntax(url)) return undefined;
  // A page's scripts get a route without decoding.
  return routeOf(url) === routeOf(suggestion.url) ? suggestion : { ...suggestion, safety: 'review' };
}

/** What is left of it at one place of a document. */
export function suggestionForPlace(
  { written, isGuess, isMisread }: FoundLink,
  suggestion: Suggestion | undefined,
  isInTemplate?: (start: number, end: number) => boolean,
): Suggestion | undefined {
  if (!suggestion || isMisread || isInTemplate?.(written.start, offsetAt(written, written.text.length)))
    return undefined;
  return isGuess ? { ...suggestion, safety: 'review' } : suggestion;
}
