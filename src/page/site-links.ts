import type { PageContext } from '../lint/link.js';
import type { Source } from '../lint/linter.js';
import { RELATION_ROLES } from '../model/answer.js';
import type { Extraction, FoundLink } from '../model/link.js';
import { PlacePacker, type PlacesOfReference } from '../model/packed-places.js';
import type { Expectation, SiteLinks } from '../model/task.js';
import { isHttp, type ResolvedUrl } from '../uri/resolve.js';
import { targetsOn } from './targets.js';

const DOWNLOAD =
  /\.(?:a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|jar|dmg|exe|msi|iso|apk|deb|rpm|mp[34]|m4[av]|mov|avi|web[am]|og[gv]|wav|flac|woff2?|[ot]tf|eot|m?js|json|wasm|docx?|xlsx?|pptx?|od[tsp]|csv|txt|xml|epub|ics)(?:\?|$)/i;

function expectationOf({ role, element, acts, isAside }: FoundLink, reference: string): Expectation {
  if (role === 'stylesheet' || role === 'sitemap' || role === 'asset') return role;
  if (acts) return 'action';
  const isFrame = element === 'iframe' || element === 'frame';
  if (DOWNLOAD.test(reference)) return isFrame ? 'asset' : 'download';
  return isFrame ? 'frame' : isAside ? 'aside' : 'page';
}

/** Of two links to one URL, the one that shows it to be harmless says what it is. */
function outranks(later: Expectation, first: Expectation | undefined): boolean {
  return (
    first === 'action' ||
    (first === 'aside' && later !== 'action') ||
    (first === 'download' && later === 'asset') ||
    (first === 'page' && later === 'frame')
  );
}

interface Reference {
  target: ResolvedUrl;
  /** None until a link to it is kept. */
  places?: PlacesOfReference;
  index: number;
}

/** Gathers a document's links to the site, by reference. */
class LinkGatherer {
  readonly links: SiteLinks = {
    targets: [],
    expects: [],
    places: '',
    base: '',
    fragments: {},
    relations: [],
  };
  readonly packer = new PlacePacker();
  readonly #page: PageContext;
  readonly #locate: Source['locate'];
  readonly #targetOf: (reference: string) => ResolvedUrl | undefined;
  readonly #references = new Map<string, Reference | null>();
  readonly #fragments = new Map<string, Set<string>>();

  constructor(page: PageContext, encoding: string, { locate }: Source) {
    this.#page = page;
    this.#locate = locate;
    this.#targetOf = targetsOn(page, encoding);
  }

  /** `written` is the link up to its fragment. Null if it leads to another site. */
  referenceOf(link: FoundLink, written: string): Reference | null {
    const key = link.carrier === 'header' ? (this.#page.resolve(written, link)?.href ?? written) : written;
    const name = link.carrier === 'header' ? `#${written}` : written;
    let known = this.#references.get(name);
    if (known === undefined) {
      const target = this.#targetOf(key);
      known = target
        ? { target: this.#page.mask.text(target) as ResolvedUrl, places: undefined, index: -1 }
        : null;
      this.#references.set(name, known);
    }
    return known;
  }

  keep(link: FoundLink, reference: Reference, written: string): void {
    const masked = this.#page.mask.text;
    const { text, start } = link.written;
    if (!reference.places) {
      reference.index = this.links.targets.push(reference.target) - 1;
      reference.places = this.packer.open(masked(written));
    }
    const fragment = text === written ? '' : masked(text.slice(written.length));
    this.packer.add(reference.places, link, fragment, this.#locate(link, start));
    if (!namesSection(link, written)) return;
    const known = this.#fragments.get(reference.target);
    if (known) known.add(fragment.slice(1));
    else this.#fragments.set(reference.target, new Set([fragment.slice(1)]));
  }

  finish(): SiteLinks {
    const { base, url, mask } = this.#page;
    for (const [target, fragments] of this.#fragments) this.links.fragments[target] = [...fragments];
    return Object.assign(this.links, {
      places: this.packer.pack(),
      base: base.href === url ? '' : mask.text(base.href),
    });
  }
}

function namesSection({ role, isHandle, written }: FoundLink, reference: string): boolean {
  return role === 'navigation' && !isHandle && written.text.length > reference.length + 1;
}

/** The links of a document that lead to the site. Unless it `follows` them, they count for their fragments only. */
export function siteLinksOf(
  { links, ids }: Pick<Extraction, 'links' | 'ids'>,
  page: PageContext,
  { encoding, source, follows }: { encoding: string; source: Source; follows: boolean },
): SiteLinks {
  const gatherer = new LinkGatherer(page, encoding, source);
  const { expects, relations } = gatherer.links;
  const self = page.mask.text(page.url);
  const forFragments: Parameters<LinkGatherer['keep']>[] = [];
  let ownIds: Set<string> | undefined;
  let entry: ResolvedUrl | undefined;

  for (const link of links) {
    const {
      role,
      isMisread,
      written: { text },
    } = link;
    const hash = text.indexOf('#');
    // In CSS and SVG, `#id` names a part of the document itself, whatever the base.
    if (role === 'reference' || role === 'redirect' || (role === 'asset' && hash === 0) || isMisread)
      continue;
    const written = hash < 0 ? text : text.slice(0, hash);
    const reference = gatherer.referenceOf(link, written);
    if (role === 'sitemap-entry') entry = reference?.target;
    if (!reference) continue;
    const { target, index } = reference;
    if (role !== 'navigation' && RELATION_ROLES.includes(role))
      relations.push([
        role,
        target,
        link.hreflang && page.mask.text(link.hreflang),
        role === 'hreflang' ? entry : undefined,
      ]);

    if (follows && target !== self) {
      if (index < 0) expects.push(expectationOf(link, written));
      else if (link.element !== 'a' || expects[index] === 'action' || expects[index] === 'aside') {
        const later = expectationOf(link, written);
        if (outranks(later, expects[index])) expects[index] = later;
      }
      gatherer.keep(link, reference, written);
    } else if (namesSection(link, written)) {
      const isSettled = target === self && (!ids || (ownIds ??= new Set(ids)).has(text.slice(hash + 1)));
      if (!isSettled) forFragments.push([link, reference, written]);
    }
  }
  for (const kept of forFragments) gatherer.keep(...kept);
  return gatherer.finish();
}

/** How many of a document's sitemap entries and alternates lie on each origin. The site's own count under the empty name. */
export function originsNamedBy(links: FoundLink[], page: PageContext): Record<string, number> | undefined {
  let origins: Record<string, number> | undefined;
  for (const link of links) {
    const url =
      link.role === 'hreflang' || link.role === 'sitemap-entry' || link.role === 'sitemap'
        ? page.resolve(link.written.text, link)
        : undefined;
    if (!url || !isHttp(url)) continue;
    const origin = page.site.owns(url) ? '' : page.mask.text(url.origin);
    (origins ??= {})[origin] = (origins[origin] ?? 0) + 1;
  }
  return origins;
}
