import { parseAsBrowser } from '../../uri/resolve.js';
import { withoutStandIn, type Site } from '../../uri/site.js';
import { isWebReference, join, split, type Components, type Parts } from '../../uri/split.js';
import type { Setting, Slot } from './found-link.js';
import type { Role } from './roles.js';

/** What all links of one page have in common. */
export class PageContext {
  readonly url: string;
  /** The base URL that the page's links resolve against. */
  readonly base: URL;
  readonly site: Site;
  readonly baseIsSite: boolean;
  /** The facts about the page that a rule can read without asking for the page's address. */
  readonly traits: { readonly isHttps: boolean; readonly isUtf8: boolean };

  constructor(site: Site, url: string, base = url, encoding = 'UTF-8') {
    this.url = url;
    this.site = site;
    this.base = new URL(base);
    this.baseIsSite = site.owns(this.base);
    this.traits = { isHttps: url.startsWith('https:'), isUtf8: encoding.startsWith('UTF-') };
  }

  /** Returns the base URL for a link. `<base>` does not apply to links in headers. */
  baseFor({ carrier }: Partial<Setting>): URL {
    return carrier === 'header' ? new URL(this.url) : this.base;
  }

  resolve(written: string, link: Partial<Setting>): URL | undefined {
    return parseAsBrowser(written, this.baseFor(link).href);
  }
}

// A reference can leave the origin of its base only if it starts with a scheme or with something like `//`.
const MAY_NAME_HOST = /^(?:[^/?#]*:|[\0- /\\]{2})/;

/** A link as rules see it. */
export class Link implements Slot {
  /** The URL as written. Entities are decoded and surrounding ASCII whitespace is trimmed, but nothing is repaired. */
  readonly url: string;
  readonly parts: Parts;
  /** The path as written, without the query and the fragment. It is the same as `parts.path`. */
  readonly path: string;
  readonly element: string;
  readonly attribute: string;
  readonly role: Role;
  /** The URL's source text, before entities were decoded. */
  readonly markup: string;
  /** Whitespace surrounded the URL. */
  readonly isPadded: boolean;
  /** The URL is relative, http or https. */
  readonly isWeb: boolean;
  /** The URL points at the site itself. */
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

  /** The address of the page that holds the link. In `check` without `--base-url`, this is a path. */
  get pageUrl(): string {
    this.#pageWasRead = true;
    return withoutStandIn(this.#context.url);
  }

  /** The URL as a browser resolves it. In `check` without `--base-url`, the site's own URLs resolve to a path. */
  get resolved(): string | undefined {
    this.#pageWasRead = true;
    const href = parseAsBrowser(this.url, this.#base.href)?.href;
    return href && withoutStandIn(href);
  }

  /** Returns the URL with some components replaced. */
  with(changes: Partial<Components>): string {
    return join({ ...this.parts, ...changes });
  }

  /**
   * Returns this link rewritten to point at `target`. It stays as relative as it was, and keeps its fragment unless
   * `target` has one.
   */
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

  /** Whether a rule read the page's address through `link`, in which case its result is valid only on this page. */
  static dependsOnPage(link: Link): boolean {
    return link.#pageWasRead;
  }
}
