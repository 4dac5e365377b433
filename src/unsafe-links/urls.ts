import QuickLRU from 'quick-lru';
import { generatedPattern } from '../uri/generated.js';
import { decodeLeniently } from '../uri/percent.js';
import { pathAndQuery } from '../uri/resolve.js';
import * as words from './words.js';

/** Why requesting a URL may change the site. */
export type UnsafeUrlReason = 'logout' | 'cart' | 'token' | 'verb' | 'admin' | 'edit';

export type Field = [name: string, value: string];

/**
 * A rule reads a path or one parameter in a plain form: lower-case words joined by `-`, with `#` for an id.
 * A path ends in `?` if it has parameters. So `/Posts/12/Mark_Read.php?x=1` is `/posts/#/markread?` and `x=#`.
 */
type Rule = [
  reason: UnsafeUrlReason,
  reads: 'path' | 'parameter',
  pattern: string,
  only?: 'with credentials',
];

function rulesFor({ tokens, verbs, admin_areas }: words.UnsafeWords): Rule[] {
  const any = (...lists: string[][]): string => `(?:${lists.flat().join('|')})`;
  const [verb, anyVerb, cart] = [any(verbs), any(verbs, words.DOUBTFUL_VERBS), any(words.CARTS)];
  const [screen, admin] = [any(words.SCREENS), any(admin_areas)];
  const command = `(?:[^=]*-)?(?:${any(words.COMMAND_PARAMETERS)}|[^=]*action)=`;
  const token = `(?!${any(words.PAGING)})[^/=]*${any(tokens)}`;
  // Only long logout words may have a prefix, because a short one, such as Portuguese "sair", also ends other words.
  const longLogout = any(words.LOGOUTS.filter(({ length }) => length >= 6));
  const logout = `(?:(?:j-spring-)?[^-/:=]*-?${longLogout}(?:-?(?:user|all|now|action|handler|servlet|confirm))?|${any(words.LOGOUTS)}(?:-html?|-json|-xml)?)`;
  const cartCommand = `(?:${anyVerb}-?(?:to|from|2)?-?${cart}|${cart}-?${anyVerb})`;
  const end = '(?=[/?]|$)';
  const outsideManuals = `(?<!^(?:/\\w\\w(?:-\\w\\w)?)?/${any(words.MANUALS)}/.*)`;
  return [
    ['logout', 'path', `[/:]${logout}${end}`],
    ['logout', 'parameter', `^${logout}=|=${logout}$`],
    ['cart', 'path', `/(?:${cartCommand}|${cart}/(?:${anyVerb}|change)|cart/#)${end}|^/${cart}\\?`],
    ['cart', 'parameter', `^${cartCommand}=|=${cartCommand}$`],
    ['token', 'path', `/${token}/#${end}`],
    ['token', 'parameter', `^${token}=.`],
    ['verb', 'parameter', `^${command}(?:(?:.*-)?${anyVerb}(?:-|$)|(?=\\w{7})${verb})`],
    ['verb', 'parameter', `^${any(words.DOUBTFUL_COMMAND_PARAMETERS)}=(?:.*-)?${verb}(?:-|$)`],
    ['verb', 'parameter', `^${verb}(?:-?${any(words.OBJECTS)})*=`],
    // DokuWiki locks a page for others as soon as anyone opens its editor.
    ['edit', 'parameter', '^do=edit$'],

    ['verb', 'parameter', `=(?!del$)${verb}$`, 'with credentials'],
    [
      'verb',
      'path',
      `/${verb}${end}|/#/${anyVerb}${end}|/${anyVerb}/#|/(?!archive)${anyVerb}\\?`,
      'with credentials',
    ],
    [
      'verb',
      'path',
      `/(?:${verb}-(?!html?\\b)\\w+|\\w+-${verb})(?:/#|\\?)|/#/(?:${verb}-\\w+|\\w+-${verb})${end}`,
      'with credentials',
    ],
    ['admin', 'path', `/${outsideManuals}${admin}${end}`, 'with credentials'],
    ['admin', 'parameter', `^${command}${admin}$`, 'with credentials'],
    [
      'edit',
      'path',
      `(?:/${outsideManuals}|/(?:special|spezial):|/#/)(?:${screen}(?:-\\w+)?(?=\\?)|${screen}${end})`,
      'with credentials',
    ],
    ['edit', 'parameter', `^${command}(?:.*-)?(?:${screen}|new|create|draft)(?:-|$)`, 'with credentials'],
    // Gitea and Forgejo save these choices in the visitor's account.
    ['edit', 'parameter', '^style=(?:split|unified)$|^whitespace=.', 'with credentials'],
  ];
}

/**
 * MediaWiki adds this parameter to its links to missing pages. Such a link does not open the editor of a real page, and
 * its 404 is a finding.
 */
export const MISSING_WIKI_PAGE = /[?&]redlink=1(?:&|$)/;
/** Joomla sends its CSRF token as the name of a parameter. */
const TOKEN_AS_NAME = /[?&][\da-f]{32}=1(?:&|$)/;
const SCRIPT_ENDING = /\.(?:php\d?|as[ph]x?|jspa?|do|action|cgi|pl|cfm)$/i;
/** A number that is not a year, perhaps with a slug after it. */
const NUMBER = String.raw`(?!(?:19|20)\d\d$)\d+(?::\d+)?(?:[-.,].*)?`;
const ID = new RegExp(`^(?:${NUMBER}|${generatedPattern({ shortest: 6, digits: 2 }).source})$`, 'i');
/** A short random id may have no digit, but it changes its letter case more often than a name does. */
const MIXED_CASE = /^(?:[a-zA-Z\d]*?[a-z][A-Z]){3}[a-zA-Z\d]*$/;
/** A front controller takes its path as a value, as in `?route=account/logout`. */
const ROUTE = /^[\w.-]+(?:[/|][\w.-]+)+\/?$|^\p{L}+:\p{L}/u;

/** Text is cut to this length. No command is longer, and the rules take more time on longer text. */
const LONGEST_TEXT = 100;

function isId(text: string): boolean {
  const unpadded = text.slice(0, LONGEST_TEXT).replace(/[+=]/g, '');
  return ID.test(unpadded) || MIXED_CASE.test(unpadded);
}

function wordsOf(text: string): string[] {
  const spaced = text.replace(SCRIPT_ENDING, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const unaccented = spaced
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  return unaccented.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** Tells from a URL, or from the fields of a form, whether sending it may change the site. */
export class UnsafeUrls {
  readonly #rules: { reason: UnsafeUrlReason; reads: Rule[1]; pattern: RegExp }[];
  readonly #known: Set<string>;
  // The plain forms are cached, because a site's URLs repeat their folders and parameters.
  readonly #plain = new QuickLRU<string, string>({ maxSize: 2000 });

  /** A site lets a visitor with credentials do far more, so with `hasCredentials` weaker evidence makes a URL unsafe. */
  constructor(hasCredentials: boolean, more: Partial<words.UnsafeWords> = {}) {
    const all = (table: keyof words.UnsafeWords): string[] =>
      [...words.UNSAFE_WORDS[table], ...(more[table] ?? []).map((word) => wordsOf(word).join(''))].filter(
        Boolean,
      );
    const tables = { tokens: all('tokens'), verbs: all('verbs'), admin_areas: all('admin_areas') };
    this.#known = new Set([
      ...Object.values(tables).flat(),
      ...words.LOGOUTS,
      ...words.NAME_HOLDERS,
      ...words.CARTS,
    ]);
    this.#rules = rulesFor(tables)
      .filter(([, , , only]) => hasCredentials || !only)
      .map(([reason, reads, pattern]) => ({ reason, reads, pattern: new RegExp(pattern, 'u') }));
  }

  /**
   * Returns the reasons why a resolved URL is unsafe. `sent` holds any form fields that are sent with it. With
   * `ignoresPath`, only the parameters are read.
   */
  reasonsOf(
    url: string,
    { sent = [], ignoresPath = false }: { sent?: Field[]; ignoresPath?: boolean } = {},
  ): UnsafeUrlReason[] {
    const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(pathAndQuery(url)) ?? [];
    const inPath = path.match(/(?<=[;/])[^;/=]+=[^;/]*/g) ?? [];
    const written = [...inPath, query.replaceAll(';', '&')].join('&');
    const fields = [...(written === '' ? [] : new URLSearchParams(written)), ...sent];
    const routes = fields.map(([name, value]) => value || name).filter((value) => ROUTE.test(value));
    const texts = {
      path: [...(ignoresPath ? [] : [decodeLeniently(path.replace(/;[^/]*/g, ''))]), ...routes].map(
        (route) => this.#plainPath(route) + (fields.length > 0 ? '?' : ''),
      ),
      parameter: fields.map(([name, value]) => this.#plainParameter(name, value)),
    };
    const reasons = this.#rules
      .filter(({ reads, pattern }) => texts[reads].some((text) => pattern.test(text)))
      .map(({ reason }) => reason)
      .filter((reason) => reason !== 'edit' || !MISSING_WIKI_PAGE.test(url));
    return [...new Set<UnsafeUrlReason>(TOKEN_AS_NAME.test(url) ? ['token', ...reasons] : reasons)];
  }

  #plainPath(path: string): string {
    const segments = path
      .split(/[/|]/)
      .filter(Boolean)
      .map((segment) => this.#plainText(segment));
    const isName = (segment: string, index: number): boolean =>
      words.NAME_HOLDERS.includes(segments[index - 1] ?? '') &&
      !/[:#]/.test(segment) &&
      segments[index + 1] !== '#';
    return segments.map((segment, index) => (isName(segment, index) ? '/name' : `/${segment}`)).join('');
  }

  #plainParameter(name: string, value: string): string {
    const plainName = this.#plainText(name);
    const isName = value !== '' && words.NAME_HOLDERS.includes(plainName);
    return `${plainName}=${isName ? 'name' : this.#plainText(value) || value.slice(0, 1)}`;
  }

  /**
   * Returns the plain form of a text. Neighbouring words that make a known word are joined, so that `log_out` becomes
   * `logout`. A namespace keeps its colon.
   */
  #plainText(text: string): string {
    let plain = this.#plain.get(text);
    if (plain !== undefined) return plain;
    plain = text
      .slice(0, LONGEST_TEXT)
      .split(':')
      .map((part) => {
        const all = wordsOf(part);
        for (let index = 0; index < all.length; index++)
          for (const length of [3, 2])
            if (this.#known.has(all.slice(index, index + length).join('')))
              all.splice(index, length, all.slice(index, index + length).join(''));
        return all.join('-');
      })
      .join(':');
    this.#plain.set(text, (plain = isId(text) ? '#' : plain));
    return plain;
  }
}
