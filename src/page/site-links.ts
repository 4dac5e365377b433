import type { PageContext } from '../lint/link.js';
import type { Source } from '../lint/linter.js';
import type { FoundLink } from '../model/link.js';
import { PlacePacker, type PlacesOfReference } from '../model/places.js';
import type { Expectation, SiteLinks } from '../model/task.js';
import { maskPasswords } from '../uri/mask.js';
import { withQueryIn } from '../uri/query-encoding.js';
import { folderOf, originOf, parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';

const DOWNLOAD =
  /\.(?:a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|jar|dmg|exe|msi|iso|apk|deb|rpm|mp[34]|m4[av]|mov|avi|web[am]|og[gv]|wav|flac|woff2?|[ot]tf|eot|m?js|json|wasm|docx?|xlsx?|pptx?|od[tsp]|csv|txt|xml|epub|ics)(?:\?|$)/i;
/** Steps up, then segments that resolution leaves as they are. */
const SIMPLE_PATH = /^(?:\.\.\/)*(?:[\w-][\w.-]*(?:\/|$))+$/;

export function resolveOnPage(written: string, { base }: PageContext, encoding: string): URL | undefined {
  return parseAsBrowser(withQueryIn(encoding, written), base.href);
}

/** The folder of `url`, and each one above it. */
function foldersOf(url: ResolvedUrl): string[] {
  const root = `${originOf(url)}/`;
  const folders = [folderOf(url)];
  for (let folder = folderOf(url); folder.length > root.length; folders.push(folder))
    folder = folderOf(folder.slice(0, -1));
  return folders;
}

/** Gives the URL of the site that a reference leads to. The commonest kind needs no URL parser. */
export function targetsOn(
  page: PageContext,
  encoding: string,
): (reference: string) => ResolvedUrl | undefined {
  const baseTarget = page.site.target(page.base);
  const storable = (target: ResolvedUrl | undefined): ResolvedUrl | undefined =>
    // A password that is nested in a URL must not be stored, so that URL is linted only.
    target && maskPasswords(target) === target ? target : undefined;
  const folders = baseTarget ? foldersOf(baseTarget) : [];

  return (reference) => {
    if (reference === '') return storable(baseTarget);
    if (SIMPLE_PATH.test(reference)) {
      let up = 0;
      while (reference.startsWith('../', up)) up += '../'.length;
      const folder = folders[up / '../'.length];
      if (folder) return (folder + reference.slice(up)) as ResolvedUrl;
    }
    // The `#` stands for the fragment that was cut off, since spaces before one belong to the path.
    const url = resolveOnPage(`${reference}#`, page, encoding);
    return storable(url && page.site.target(url));
  };
}

function expectationOf({ role, element, acts }: FoundLink, reference: string): Expectation {
  if (role === 'stylesheet' || role === 'sitemap' || role === 'asset') return role;
  if (acts) return 'action';
  const isFrame = element === 'iframe' || element === 'frame';
  if (DOWNLOAD.test(reference)) return isFrame ? 'asset' : 'download';
  return isFrame ? 'frame' : 'page';
}

/** Of two links to one URL, the one that shows it to be harmless says what it is. */
function outranks(later: Expectation, first: Expectation | undefined): boolean {
  return (
    first === 'action' ||
    (first === 'download' && later === 'asset') ||
    (first === 'page' && later === 'frame')
  );
}

/** The links of a document that lead to other URLs of the site, by reference. */
export function siteLinksOf(
  links: FoundLink[],
  page: PageContext,
  encoding: string,
  { locate }: Source,
): SiteLinks {
  const targets: ResolvedUrl[] = [];
  const expects: Expectation[] = [];
  const packer = new PlacePacker();
  const byReference = new Map<string, { index: number; places: PlacesOfReference } | null>();
  const targetOf = targetsOn(page, encoding);
  const masked = page.mask.text;

  for (const link of links) {
    const { written, role, isMisread } = link;
    const hash = written.text.indexOf('#');
    // In CSS and SVG, `#id` names a part of the document itself, whatever the base.
    if (role === 'reference' || role === 'redirect' || (role === 'asset' && hash === 0) || isMisread)
      continue;
    const reference = hash < 0 ? written.text : written.text.slice(0, hash);
    let known = byReference.get(reference);
    if (known === undefined) {
      // `<base>` does not reach into headers.
      const target = targetOf(
        link.element === 'header' ? (parseAsBrowser(reference, page.url)?.href ?? reference) : reference,
      );
      known =
        target && target !== page.url
          ? { index: targets.push(masked(target) as ResolvedUrl) - 1, places: packer.open(masked(reference)) }
          : null;
      byReference.set(reference, known);
      if (known) expects.push(expectationOf(link, reference));
    } else if (known && (link.element !== 'a' || expects[known.index] === 'action')) {
      const later = expectationOf(link, reference);
      if (outranks(later, expects[known.index])) expects[known.index] = later;
    }
    if (known)
      packer.add(
        known.places,
        link,
        hash < 0 ? '' : masked(written.text.slice(hash)),
        locate(link, written.start),
      );
  }
  return {
    targets,
    expects,
    places: packer.pack(),
    base: page.base.href === page.url ? '' : masked(page.base.href),
  };
}
