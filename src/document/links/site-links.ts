import type { Extraction, FoundLink } from '../../lint/links/found-link.js';
import type { PageContext } from '../../lint/links/link.js';
import { RELATION_ROLES } from '../../lint/links/roles.js';
import type { Source } from '../../lint/page-lint.js';
import { imageInside } from '../../uri/host-services.js';
import { pathAndQuery, type ResolvedUrl } from '../../uri/resolve.js';
import { withoutFragment } from '../../uri/split.js';
import type { Relation } from '../answer.js';
import type { SourceFinder } from '../sources/sources.js';
import type { Expectation, SiteLinks, SourceTarget } from '../task.js';
import { PlacePacker, type PlacesOfReference } from './packed-places.js';
import { externalTarget, targetsOn } from './targets.js';

const DOWNLOAD =
  /\.(?:a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|jar|dmg|exe|msi|iso|apk|deb|rpm|mp[34]|m4[av]|mov|avi|web[am]|og[gv]|wav|flac|woff2?|[ot]tf|eot|m?js|json|wasm|docx?|xlsx?|pptx?|od[tsp]|csv|txt|xml|epub|ics)(?:\?|$)/i;

function expectationOf(
  { role, element, isMarkedUnsafe, isAside }: FoundLink,
  reference: string,
): Expectation {
  if (role === 'stylesheet' || role === 'sitemap' || role === 'asset') return role;
  if (isMarkedUnsafe) return 'action';
  const isFrame = element === 'iframe' || element === 'frame';
  if (DOWNLOAD.test(reference))
    return isFrame ? 'asset' : isAside || reference.includes('?') ? 'export' : 'download';
  return isFrame ? 'frame' : isAside ? 'aside' : 'page';
}

function isMention({ role, element, carrier }: FoundLink): boolean {
  return role === 'navigation'
    ? element === 'link' || carrier === 'header'
    : role === 'metadata' || role === 'canonical' || role === 'hreflang';
}

/**
 * Whether a later link to a URL replaces the expectation of the first. The link that shows the URL to be harmless
 * wins.
 */
function outranks(later: Expectation, first: Expectation | undefined): boolean {
  return (
    first === 'action' ||
    (first === 'aside' && later !== 'action') ||
    ((first === 'download' || first === 'export') && later === 'asset') ||
    (first === 'page' && later === 'frame')
  );
}

interface Reference {
  target: ResolvedUrl;
  isExternal: boolean;
  lookup?: SourceTarget;
  /** This is undefined until a link with this reference is kept. */
  places?: PlacesOfReference;
  index: number;
  /** A visitor or a browser follows some link to it. */
  isFollowed: boolean;
  fragments?: Set<string>;
}

/** The settings for gathering a document's links. */
export interface Reading {
  encoding: string;
  source: Source;
  keepsExternal?: boolean;
  /** The document is a file, so no image service is there to answer. The file that a service is asked for is checked instead. */
  isFolder?: boolean;
  /** Finds the file behind a link to the site. It is only set when a site's sources are checked. */
  findSource?: SourceFinder;
}

/** Gathers a document's links, by reference. */
class LinkGatherer {
  readonly links: SiteLinks = {
    targets: [],
    expects: [],
    places: [],
    base: '',
    fragments: [],
    relations: [],
  };
  readonly packer = new PlacePacker();
  readonly #page: PageContext;
  readonly #reading: Reading;
  readonly #targetOf: (reference: string) => ResolvedUrl | undefined;
  readonly #references = new Map<string, Reference | null>();

  constructor(page: PageContext, reading: Reading) {
    this.#page = page;
    this.#reading = reading;
    this.#targetOf = targetsOn(page, reading.encoding);
  }

  /** `written` is the link up to its fragment. Returns null if the link's target is not to be checked. */
  referenceOf(link: FoundLink, written: string): Reference | null {
    // In a source file, the same text may lead elsewhere in an image, in HTML or in a generator's tag.
    const kind = this.#reading.findSource ? `${link.tag} ${link.element} ${link.attribute} ` : '';
    const name = link.carrier === 'header' ? `#${written}` : kind + written;
    let known = this.#references.get(name);
    if (known === undefined) this.#references.set(name, (known = this.#resolve(link, written)));
    return known;
  }

  #resolve(link: FoundLink, written: string): Reference | null {
    const { encoding, keepsExternal, findSource, isFolder } = this.#reading;
    const key = link.carrier === 'header' ? (this.#page.resolve(written, link)?.href ?? written) : written;
    const own = this.#targetOf(key);
    const image = own && isFolder ? imageInside(pathAndQuery(own)) : undefined;
    if (image !== undefined) return this.#resolve(link, withoutFragment(image));
    if (!own && !keepsExternal) return null;
    const lookup = own && findSource?.(written, own, link);
    const target = own ? (findSource ? lookup?.url : own) : externalTarget(key, this.#page, encoding);
    if (!target) return null;
    return {
      target,
      isExternal: !own,
      lookup,
      places: undefined,
      index: -1,
      isFollowed: false,
      fragments: undefined,
    };
  }

  /**
   * Keeps a link and records its expectation. `expects` holds the expectations of the targets from index `first` on.
   */
  follow(link: FoundLink, reference: Reference, written: string, expects: Expectation[], first = 0): void {
    const at = reference.index - first;
    reference.isFollowed ||= !isMention(link);
    if (reference.index < 0) expects.push(expectationOf(link, written));
    else if (link.element !== 'a' || expects[at] === 'action' || expects[at] === 'aside') {
      const later = expectationOf(link, written);
      if (outranks(later, expects[at])) expects[at] = later;
    }
    this.keep(link, reference, written);
  }

  keep(link: FoundLink, reference: Reference, written: string): void {
    const { text, start } = link.written;
    if (!reference.places) {
      reference.index = this.links.targets.push(reference.target) - 1;
      reference.places = this.packer.open(written);
    }
    const fragment = text.slice(written.length);
    this.packer.add(reference.places, link, fragment, this.#reading.source.locate(link, start));
    if (!reference.isExternal && namesSection(link, written))
      (reference.fragments ??= new Set()).add(fragment.slice(1));
  }

  /**
   * Records the relation of a canonical, an alternate or a sitemap entry. Returns whether it names an https site with
   * `http:`.
   */
  relate(link: FoundLink, target: ResolvedUrl): boolean {
    const { role, hreflang, entry, written } = link;
    if (link.isInBody || (role === 'hreflang' && hreflang === undefined)) return false;
    const { site, url } = this.#page;
    const insecure = /^http:/i.test(written.text) ? this.#page.resolve(written.text, link) : undefined;
    const isOverHttp = insecure !== undefined && site.isDowngrade(url, insecure);
    const relation: Relation = [role, target, isOverHttp, hreflang?.trim().toLowerCase()];
    if (entry) {
      const { line, column } = this.#reading.source.locate(link, written.start);
      relation.push(
        this.referenceOf(entry, withoutFragment(entry.written.text))?.target,
        `${line}:${column}`,
      );
    }
    this.links.relations.push(relation);
    return isOverHttp;
  }

  finish(): SiteLinks {
    const { base, url } = this.#page;
    for (const known of this.#references.values()) {
      if (!known || known.index < 0) continue;
      if (known.fragments) this.links.fragments.push([known.index, [...known.fragments]]);
      const { file, answer } = known.lookup ?? {};
      if (file ?? answer) (this.links.lookups ??= []).push([known.index, { file, answer }]);
      if (!known.isFollowed) (this.links.mentions ??= []).push(known.index);
    }
    return Object.assign(this.links, {
      places: this.packer.pack(),
      base: base.href === url ? '' : base.href,
    });
  }
}

function namesSection({ role, isHandle, written }: FoundLink, reference: string): boolean {
  return role === 'navigation' && !isHandle && written.text.length > reference.length + 1;
}

/** Returns the links of a document whose targets are to be checked. */
export function siteLinksOf(
  { links, ids }: Pick<Extraction, 'links' | 'ids'>,
  page: PageContext,
  reading: Reading,
): SiteLinks {
  const gatherer = new LinkGatherer(page, reading);
  const { expects } = gatherer.links;
  const self = page.url;
  const externalLinks: Parameters<LinkGatherer['keep']>[] = [];
  const forFragments: Parameters<LinkGatherer['keep']>[] = [];
  let ownIds: Set<string> | undefined;

  for (const link of links) {
    const {
      role,
      isMisread,
      written: { text },
    } = link;
    // A `#` in template code need not start a fragment.
    const hash = link.isTemplate && !link.tag ? -1 : text.indexOf('#');
    // In CSS and SVG, `#id` names a part of the document itself, whatever the base.
    if (role === 'reference' || role === 'redirect' || (role === 'asset' && hash === 0) || isMisread)
      continue;
    const written = hash < 0 ? text : text.slice(0, hash);
    const reference = gatherer.referenceOf(link, written);

    if (!reference) continue;
    if (reference.isExternal) {
      // When canonicals and sitemaps name another host, that host is production, which may not have these pages yet.
      if (role !== 'sitemap' && !RELATION_ROLES.includes(role) && link.silenced !== '*')
        externalLinks.push([link, reference, written]);
      continue;
    }
    const { target } = reference;
    const isOverHttp =
      role !== 'navigation' && RELATION_ROLES.includes(role) && gatherer.relate(link, target);
    if (target !== self || isOverHttp) gatherer.follow(link, reference, written, expects);
    else if (namesSection(link, written)) {
      const isSettled = !ids || (ownIds ??= new Set(ids)).has(text.slice(hash + 1));
      if (!isSettled) forFragments.push([link, reference, written]);
    }
  }
  for (const kept of externalLinks)
    gatherer.follow(...kept, (gatherer.links.external ??= []), expects.length);
  for (const kept of forFragments) gatherer.keep(...kept);
  return gatherer.finish();
}
