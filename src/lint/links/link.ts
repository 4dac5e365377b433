import { parseAsBrowser } from '../../uri/resolve.js';
import { withoutStandIn, type Site } from '../../uri/site.js';
import { isWebReference, join, split, type Components, type Parts } from '../../uri/split.js';
import type { Setting, Slot } from './found-link.js';
import type { Role } from './roles.js';

/** What all links of one page have in common. */
export class PageContext {
  readonly url: string;
  /** What its links resolve against. */
  readonly base: URL;
  readonly site: Site;
  readonly baseIsSite: boolean;
  /** All that a rule learns of the page without asking for its address. */
  readonly traits: { readonly isHttps: boolean; readonly isUtf8: boolean };

  constructor(site: Site, url: string, base = url, encoding = 'UTF-8') {
    this.url = url;
    this.site = site;
    this.base = new URL(base);
    this.baseIsSite = site.owns(this.base);
    this.traits = { isHttps: url.startsWith('https:'), isUtf8: encoding.startsWith('UTF-') };
  }

  /** `<base>` does not reach into headers. */
  baseFor({ carrier }: Partial<Setting>): URL {
    return carrier === 'header' ? new URL(this.url) : this.base;
  }

  resolve(written: string, link: Partial<Setting>): URL | undefined {
    return parseAsBrowser(written, this.baseFor(link).href);
  }
}

// Only such a start can make a reference leave the origin of its base.
const MAY_NAME_HOST = /^(?:[^/?#]*:|[\0- /\\]{2})/;

/** A link as rules see it. */
export class Link implements Slot {
  /** As written: entities decoded, surrounding ASCII whitespace trimmed, nothing repaired. */
  readonly url: string;
  readonly parts: Parts;
  /** As written, without the query and the fragment. The same as `parts.path`. */
  readonly path: string;
  readonly element: string;
  readonly attribute: string;
  readonly role: Role;
  /** Its source text, before entities were decoded. */
  readonly markup: string;
  /** Whitespace surrounded it. */
  readonly isPadded: boolean;
  /** It is relative, http or https. */
  readonly isWeb: boolean;
  /** It points at the site itself. */
  readonly isSite: boolean;
  readonly isParsable: boolean;
  /** The host that a browser would contact. */
  readonly hostname: string;
  readonly page: PageContext['traits'];
  readonly #context: PageContext;
  readonly #base: URL;
  #pageWasRead = false;

  constructor(
    url: string,
    slot: Slot & Partial<Setting>,
    context: PageContext,
    markup = url,
    isPadded = false,
  ) {
    this.url = url;
    this.parts = split(url);
    this.path = this.parts.path;
    this.element = slot.element;
    this.attribute = slot.attribute;
    this.role = slot.role;
    this.markup = markup;
    this.isPadded = isPadded;
    this.isWeb = isWebReference(this.parts);
    this.page = context.traits;
    this.#context = context;

    const base = (this.#base = context.baseFor(slot));
    const parsed = MAY_NAME_HOST.test(url) ? parseAsBrowser(url, base.href) : base;
    this.isParsable = parsed !== undefined;
    this.hostname = parsed?.hostname ?? '';
    this.isSite =
      parsed === context.base ? context.baseIsSite : parsed !== undefined && context.site.owns(parsed);
  }

  /** The address of the page that holds it. In `check` without `--base-url`, a path. */
  get pageUrl(): string {
    this.#pageWasRead = true;
    return withoutStandIn(this.#context.url);
  }

  /** What a browser makes of it. In `check` without `--base-url`, a path for the site's own URLs. */
  get resolved(): string | undefined {
    this.#pageWasRead = true;
    const href = parseAsBrowser(this.url, this.#base.href)?.href;
    return href && withoutStandIn(href);
  }

  /** The URL with some components replaced. */
  with(changes: Partial<Components>): string {
    return join({ ...this.parts, ...changes });
  }

  /** How this link would be written to point at `target`: as relative as it was, and with its fragment unless `target` has one. */
  pointedAt(target: string): string {
    this.#pageWasRead = true;
    const { scheme, host, port, path } = this.parts;
    const now = parseAsBrowser(this.url, this.#base.href);
    const wanted = split(target);
    const fragment = wanted.fragment ?? this.parts.fragment;
    const fetchedFrom = now && this.#context.site.target(now);
    if (!now || !fetchedFrom || new URL(fetchedFrom).origin !== parseAsBrowser(target)?.origin) {
      return withoutStandIn(join({ ...wanted, fragment }));
    }
    const stepsUp = /^(?:\.\.\/)*/.exec(path)?.[0] ?? '';
    const own = new URL('.', this.#base).pathname;
    const folder = wanted.path.startsWith(own) ? own : new URL(`./${stepsUp}`, this.#base).pathname;
    const inFolder = host === undefined && !path.startsWith('/') && wanted.path.startsWith(folder);
    const shortPath = ((folder === own ? '' : stepsUp) + wanted.path.slice(folder.length)).replace(
      /^(?=$|[^/]*:|\/)/,
      './',
    );
    return join({
      scheme,
      host,
      port,
      path: inFolder ? shortPath : wanted.path,
      query: wanted.query,
      fragment,
    });
  }

  /** Whether what a rule said of `link` holds only on this page. */
  static dependsOnPage(link: Link): boolean {
    return link.#pageWasRead;
  }
}
