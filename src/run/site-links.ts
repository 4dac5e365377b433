import type { PageContext } from '../lint/link.js';
import type { Source } from '../lint/linter.js';
import type { FoundLink, Role } from '../model/link.js';
import { packPlace, packPlaces, type PackedPlace } from '../model/places.js';
import type { Expectation, SiteLinks } from '../model/task.js';
import { maskPasswords } from '../uri/mask.js';
import { withQueryIn } from '../uri/query-encoding.js';
import { parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';
import { withoutFragment } from '../uri/split.js';

const DOWNLOAD =
  /\.(?:a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|jar|dmg|exe|msi|iso|apk|deb|rpm|mp[34]|m4[av]|mov|avi|web[am]|og[gv]|wav|flac|woff2?|[ot]tf|eot|m?js|json|wasm|docx?|xlsx?|pptx?|od[tsp]|csv|txt|xml|epub|ics)(?:\?|$)/i;

function expectationOf(role: Role, target: string): Expectation {
  if (role === 'stylesheet' || role === 'sitemap') return role;
  return role === 'asset' || DOWNLOAD.test(target) ? 'asset' : 'page';
}

export function resolveOnPage(written: string, { base }: PageContext, encoding: string): URL | undefined {
  return parseAsBrowser(withQueryIn(encoding, written), base.href);
}

/** The links of a document that lead to other URLs of the site, by target. */
export function siteLinksOf(
  links: FoundLink[],
  page: PageContext,
  encoding: string,
  { locate }: Source,
): SiteLinks {
  const targets: ResolvedUrl[] = [];
  const expects: Expectation[] = [];
  const placesByTarget = new Map<string, PackedPlace[]>();
  const placesByReference = new Map<string, PackedPlace[] | null>();

  const placesFor = (reference: string, role: Role): PackedPlace[] | null => {
    const url = resolveOnPage(reference, page, encoding);
    const target = url && page.site.target(url);
    // A password that is nested in a URL must not be stored, so that URL is linted only.
    if (!target || target === page.url || maskPasswords(target) !== target) return null;
    let places = placesByTarget.get(target);
    if (!places) {
      placesByTarget.set(target, (places = []));
      targets.push(target);
      expects.push(expectationOf(role, target));
    }
    return places;
  };

  for (const link of links) {
    const { written, role } = link;
    // In CSS and SVG, `#id` names a part of the document itself, whatever the base.
    if (role === 'reference' || role === 'redirect' || (role === 'asset' && written.text.startsWith('#')))
      continue;
    // The `#` stays, since spaces before it belong to the path.
    const reference = written.text.slice(0, withoutFragment(written.text).length + 1);
    let places = placesByReference.get(reference);
    if (places === undefined) placesByReference.set(reference, (places = placesFor(reference, role)));
    places?.push(packPlace(link, locate(link, written.start)));
  }
  return {
    targets,
    expects,
    places: packPlaces([...placesByTarget.values()]),
    base: page.base.href === page.url ? '' : page.base.href,
  };
}
