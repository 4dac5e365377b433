import { decodeHTMLAttribute } from 'entities/decode';
import { decodeLeniently } from '../../uri/percent.js';

// How a URL may be spelt in a source, and what a generator makes of it.

/** Text between quotes, parentheses or angle brackets, a value to the end of its line, and any word. */
const DELIMITED = [
  /"([^"\n]{1,2000})(?=")/dg,
  /'([^'\n]{1,2000})(?=')/dg,
  /\(((?:[^()\n"]|\([^()\n]{0,200}\)){1,2000}?)(?= *["')])/dg,
  /[<>]([^<>\n]{1,2000})(?=[<>])/dg,
  /[:=] +([^\s"'][^\r\n]{0,2000}?) *$/dgm,
  /([^\s"'`()<>[\]]{1,2000})/dg,
];
const BEFORE_A_LINK =
  /(?:\]\(<?|\]: *<?|(?:href|src|to|link|url|ref)\W{1,4}|url\(["']?|\{\{[<%-]? *(?:\w+ )?["'])$/i;
/** A template's expression for the site's base. */
const LEADING_CODE = /^\{\{[^{}]*\}\}(?=\/)/;
const PAGE_EXTENSION = /\.(?:html?|mdx?|markdown|rst|adoc|astro|vue|njk|liquid|[jt]sx)$/i;

export interface Spelling {
  text: string;
  start: number;
  /** The surrounding syntax shows that the text is a link. */
  isLink: boolean;
}

export function* spellingsIn(source: string): Generator<Spelling> {
  for (const pattern of DELIMITED)
    for (const { 1: text = '', indices } of source.matchAll(pattern)) {
      const [start = 0] = indices?.[1] ?? [];
      yield { text, start, isLink: BEFORE_A_LINK.test(source.slice(Math.max(0, start - 20), start)) };
    }
}

/** Returns a URL with its encoding and escaping undone, because generators do nothing else to most URLs. */
export function plainKey(url: string): string {
  return /[%&\\\s]/.test(url)
    ? decodeLeniently(decodeHTMLAttribute(url))
        .replace(/\\(?=[()_*])/g, '')
        .trim()
    : url;
}

/**
 * Returns the names in a path that make up a page's route. Generators drop extensions, index names, and the numbers or
 * dates that order files.
 */
export function routeOf(path: string): string[] {
  const names = path.toLowerCase().replace(PAGE_EXTENSION, '').split('/');
  if (/^(?:_?index|readme)$/.test(names.at(-1) ?? '')) names.pop();
  return names
    .filter((name) => !/^\.{0,2}$/.test(name))
    .map((name) => name.replace(/^\d+(?:-\d\d-\d\d)?[-_. ]+(?=\D)/, ''));
}

/** Returns the parts of a link that survive any generator: the end of its route, its query and its fragment. */
export function outlineOfLink(plain: string): { route: string[]; key: string } {
  const [, path = '', rest = ''] =
    /^(?:[a-z]+:\/\/[^/]*)?([^?#]*)(.*)$/is.exec(plain.replace(LEADING_CODE, '')) ?? [];
  const route = routeOf(path);
  return { route, key: `${route.at(-1) ?? ''}${rest}` };
}

export function endsWith(names: string[], end: string[]): boolean {
  return end.every((name, index) => names[names.length - end.length + index] === name);
}
