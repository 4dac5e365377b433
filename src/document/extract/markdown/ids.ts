import type { FoundLink } from '../../../lint/links/found-link.js';
import { decodeLeniently } from '../../../uri/percent.js';
import type { Flavor } from './flavor.js';
import { headingsIn, ID_ATTRIBUTE } from './headings.js';
import type { Token } from './token.js';

/** Matches the directives with which generators include another file or an API reference, along with its headings. */
const INCLUDES =
  /^[ \t]*(?:<!--\s*@include|-+8<-+|\{[{%][%<#]?-?\s*(?:include|readfile)|::: \w+\.\w|[`:]{3,}\{include\})|^import .*\.mdx?['"]/m;

/**
 * Returns the names that a fragment can point at in Markdown: the ids of the headings, the author's explicit ids, and
 * the labels of the site that the document's own links name. Returns undefined if the source does not show them all.
 */
export function markdownIds(
  source: string,
  tokens: Token[],
  links: FoundLink[],
  { headingIds, isLabel, addsIds }: Flavor,
): string[] | undefined {
  if (INCLUDES.test(source) || addsIds?.(source)) return undefined;
  const fragments = isLabel ? links.map(({ written }) => decodeLeniently(written.text.slice(1))) : [];
  return [
    ...headingIds(headingsIn(source, tokens), source),
    ...Array.from(source.matchAll(ID_ATTRIBUTE), ([, short, long = '']) => short ?? long),
    ...fragments.filter((name) => isLabel?.(name)),
  ];
}
