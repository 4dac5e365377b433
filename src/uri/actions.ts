import QuickLRU from 'quick-lru';
import {
  ACTION_WORDS,
  CARTS,
  COMMANDS,
  DOUBTFUL_VERBS,
  LOGOUTS,
  PAGING,
  TOPICS,
  type ActionWords,
} from './action-words.js';
import { decodeLeniently } from './percent.js';
import { pathAndQuery } from './resolve.js';

/** What shows that a request may change something on the site. */
export type ActionSign = 'logout' | 'cart' | 'token' | 'verb' | 'admin';

export type Field = [name: string, value: string];

/** A path segment, or a parameter's name or value. */
interface Name {
  text: string;
  words: string[];
  joined: string;
}

const SCRIPT_ENDING = /\.(?:php\d?|as[ph]x?|jspa?|do|action|cgi|pl|cfm)$/i;
const ID = /^(?:\d+(?::\d+)?(?:[-.,]|$)|(?=.*\d)[\da-f-]{12,}$)/i;
const YEAR = /^(?:19|20)\d\d$/;
const RANDOM = /^(?=.*\d|.*[a-z][A-Z].*[a-z][A-Z])[\w+=-]{6,}$/;
const ROUTE = /^[\w.-]+(?:[/|][\w.-]+)+\/?$/;
const AFTER_LOGOUT = /^(?:|user|all|now|action|handler|servlet|confirm)$/;

const ANY_LOGOUT = new RegExp(LOGOUTS.join('|'));

function unaccented(text: string): string {
  return /[^\0-\x7f]/.test(text)
    ? text
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize('NFC')
    : text;
}

// A site's URLs repeat their folders and parameters.
const recentNames = new QuickLRU<string, Name>({ maxSize: 2000 });

function nameOf(text: string): Name {
  let name = recentNames.get(text);
  if (name) return name;
  const spaced = text.replace(SCRIPT_ENDING, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const words =
    unaccented(spaced)
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  recentNames.set(text, (name = { text, words, joined: words.join('') }));
  return name;
}

/** `Special:UserLogout` and `customer-logout`, but not `how-to-logout` or `sql-logout.html`. */
function isLogout({ text, words, joined }: Name): boolean {
  if (!ANY_LOGOUT.test(joined)) return false;
  if (/\.(?:html?|json|xml)$/i.test(text)) return LOGOUTS.includes(words.slice(0, -1).join(''));
  const own = text.includes(':') ? nameOf(text.slice(text.lastIndexOf(':') + 1)).words : words;
  return LOGOUTS.some((logout) => {
    const at = joined.lastIndexOf(logout);
    if (at < 0 || !AFTER_LOGOUT.test(joined.slice(at + logout.length))) return false;
    // Short words, such as the Portuguese one, also end longer ones.
    if (logout.length < 6) return own.join('') === logout;
    return (
      own.slice(0, 2).join('').includes(logout) ||
      own.slice(1).join('').startsWith(logout) ||
      text.includes('_security_')
    );
  });
}

/** Tells from a URL, or the fields of a form, whether sending it may act. It errs on the side of leaving it alone. */
export class ActionSigns {
  readonly #tokens: string[];
  readonly #verbs: Set<string>;
  readonly #anyVerbs: Set<string>;
  readonly #adminAreas: Set<string>;
  readonly #isLoggedIn: boolean;

  /** A site lets a visitor who is logged in do far more, so then less evidence is enough. */
  constructor(isLoggedIn: boolean, more: Partial<ActionWords> = {}) {
    const all = (table: keyof ActionWords): string[] =>
      [...ACTION_WORDS[table], ...(more[table] ?? [])].map((word) => nameOf(word).joined).filter(Boolean);
    this.#tokens = all('tokens');
    this.#verbs = new Set(all('verbs'));
    this.#anyVerbs = new Set([...this.#verbs, ...DOUBTFUL_VERBS]);
    this.#adminAreas = new Set(all('admin_areas'));
    this.#isLoggedIn = isLoggedIn;
  }

  /** All the signs of a resolved URL, with any fields that are sent along. */
  of(url: string, sent: Field[] = []): ActionSign[] {
    if (sent.length === 0 && !/[?;=]/.test(url))
      return this.#ofPath(decodeLeniently(pathAndQuery(url)), false);
    const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(pathAndQuery(url)) ?? [];
    const inPath = path.match(/(?<=[;/])[^;/=]+=[^;/]*/g) ?? [];
    const fields = [...new URLSearchParams([...inPath, query.replaceAll(';', '&')].join('&')), ...sent];
    const segments = decodeLeniently(path.replace(/;[^/]*/g, ''));
    // A front controller takes its path as a value: `?route=account/logout`.
    const routes = fields.flatMap(([name, value]) => (ROUTE.test(value || name) ? [value || name] : []));
    return [
      ...[segments, ...routes].flatMap((route) => this.#ofPath(route, fields.length > 0)),
      ...fields.flatMap(([name, value]) => this.#ofField(nameOf(name), nameOf(value))),
    ];
  }

  isTokenName(name: string): boolean {
    const { joined } = nameOf(name);
    return (
      this.#tokens.some((token) => joined.endsWith(token)) && !PAGING.some((word) => joined.startsWith(word))
    );
  }

  #ofPath(path: string, hasFields: boolean): ActionSign[] {
    const segments = path.split(/[/|]/).filter(Boolean).map(nameOf);
    return segments.flatMap((segment, index) => {
      const [before, after] = [segments[index - 1], segments[index + 1]];
      const isTopic = before !== undefined && TOPICS.includes(before.joined) && !segment.text.includes(':');
      if (isTopic && !after && !hasFields) return [];
      const signs: (ActionSign | false)[] = [
        isLogout(segment) && 'logout',
        this.#changesCart(segment, after, hasFields) && 'cart',
        RANDOM.test(after?.text ?? '') && this.isTokenName(segment.text) && 'token',
        this.#isLoggedIn && this.#isVerbInPath(segment, before, after, hasFields) && 'verb',
        this.#isLoggedIn && !isTopic && this.#adminAreas.has(segment.joined) && 'admin',
      ];
      return signs.filter((sign) => sign !== false);
    });
  }

  #ofField(name: Name, value: Name): ActionSign[] {
    const isCommand = COMMANDS.includes(name.words.at(-1) ?? '') || name.joined.endsWith('action');
    const isTerm = TOPICS.includes(name.joined) && !value.text.includes(':');
    const hasVerb = isCommand
      ? this.#commands(value)
      : (!isTerm && this.#verbs.has(value.joined)) ||
        this.#verbs.has(name.words[0] ?? '') ||
        this.#verbs.has(name.joined);
    // Some platforms make the token the name, with the value 1.
    const hasToken =
      (value.text !== '' && this.isTokenName(name.text)) ||
      /^[\da-f]{32}=1$/.test(`${name.text}=${value.text}`);
    const signs: (ActionSign | false)[] = [
      (isLogout(name) || (!isTerm && isLogout(value))) && 'logout',
      (this.#changesCart(name) || (!isTerm && this.#changesCart(value))) && 'cart',
      hasToken && 'token',
      hasVerb && 'verb',
    ];
    return signs.filter((sign) => sign !== false);
  }

  /** `item.delete`, `markRead`, and `deletecomment`, which has no separator. */
  #commands({ words, joined }: Name): boolean {
    return (
      words.some((word) => this.#anyVerbs.has(word)) ||
      [...this.#verbs].some((verb) => (verb.length > 3 ? joined.startsWith(verb) : joined === verb))
    );
  }

  #isVerbInPath(
    { words, joined }: Name,
    before: Name | undefined,
    after: Name | undefined,
    hasFields: boolean,
  ): boolean {
    if (this.#verbs.has(joined)) return true;
    const isBesideId = [before, after].some((name) => name && ID.test(name.text) && !YEAR.test(name.text));
    if (this.#anyVerbs.has(joined)) return isBesideId || (!after && hasFields && joined !== 'archive');
    const isPhrase =
      words.length === 2 && !words[1]?.startsWith('htm') && words.some((word) => this.#verbs.has(word));
    return isPhrase && (isBesideId || hasFields);
  }

  /** `add-to-cart`, `/cart/add` and `/cart?id=1`. The cart's own page only shows it. */
  #changesCart({ text, joined }: Name, after?: Name, hasFields = false): boolean {
    if (CARTS.includes(joined))
      return after ? this.#commands(after) || after.joined === 'change' || ID.test(after.text) : hasFields;
    const cart = CARTS.find((word) => joined.includes(word));
    return (
      cart !== undefined &&
      !text.includes(' ') &&
      this.#anyVerbs.has(joined.replace(new RegExp(`(?:to|from|2)?${cart}`), ''))
    );
  }
}
