// This module extracts the URLs that one element holds.
import type { Excerpt } from '../../../excerpt.js';
import type { FoundLink } from '../../../lint/links/found-link.js';
import type { Role } from '../../../lint/links/roles.js';
import { cssLinks } from '../css.js';
import { decodeAttribute, linkFrom } from '../written-url.js';
import {
  COMPONENT,
  COMPONENT_ROLES,
  isInstantRefresh,
  refreshUrl,
  roleOfRelation,
  ROLES,
  SOCIAL_URL,
  spaceSeparatedUrls,
  srcsetCandidates,
} from './attributes.js';
import { decodedValueOf, keyword, type KeptElement } from './elements.js';
import { jsonLdLinks } from './json-ld.js';

/** The attributes that describe a link but hold no URL themselves. */
export const DESCRIPTIVE = new Set([
  'alt',
  'aria-label',
  'title',
  'rel',
  'hreflang',
  'lang',
  'media',
  'type',
  'name',
  'property',
  'http-equiv',
  'integrity',
  'srcdoc',
]);

const TABLE_PARTS = new Set(['table', 'thead', 'tbody', 'tfoot', 'tr', 'td', 'th']);
function roleOf(element: KeptElement, attribute: string): Role | undefined {
  const { name, inSvg, attributes } = element;
  if (name === 'a' && attribute === 'href') return 'navigation';
  if (inSvg && (attribute === 'href' || attribute === 'xlink:href'))
    return name === 'a' ? 'navigation' : 'asset';
  if (name === 'link' && attribute === 'href') {
    // The extension is checked because `rel="sitemap"` may also name an HTML page that lists the site for people.
    if (
      keyword(element, 'rel') === 'sitemap' &&
      /\.(?:xml|txt)(?:\.gz)?(?:\?|$)/.test(keyword(element, 'href'))
    )
      return 'sitemap';
    return roleOfRelation((wanted) => decodedValueOf(attributes, wanted));
  }
  if (name === 'meta' && attribute === 'content') {
    if (keyword(element, 'http-equiv') === 'refresh') return 'navigation';
    return SOCIAL_URL.test(keyword(element, 'property')) || SOCIAL_URL.test(keyword(element, 'name'))
      ? 'metadata'
      : undefined;
  }
  return attribute === 'background' && TABLE_PARTS.has(name) ? 'asset' : ROLES.get(name)?.get(attribute);
}

function urlsIn(value: Excerpt, attribute: string, role: Role): Excerpt[] {
  if (attribute === 'ping') return spaceSeparatedUrls(value);
  if (attribute !== 'content' || role !== 'navigation') return [value];
  const url = refreshUrl(value);
  return url ? [url] : [];
}

/** A refresh in `noscript` is only for visitors without scripts. */
function isInNoscript(source: string, offset: number): boolean {
  const before = source.slice(Math.max(0, offset - 5000), offset).toLowerCase();
  return before.lastIndexOf('<noscript') > before.lastIndexOf('</noscript');
}

export function linksOf(
  element: KeptElement,
  source: string,
  extra: ReadonlySet<string>,
  readsComponents = false,
): FoundLink[] {
  const { name, attributes, content } = element;
  let links: FoundLink[] = [];
  for (const value of attributes) {
    const { name: attribute } = value;
    if (DESCRIPTIVE.has(attribute)) continue;
    const role =
      (readsComponents && name.startsWith(COMPONENT)
        ? COMPONENT_ROLES.get(attribute)
        : roleOf(element, attribute)) ?? (extra.has(attribute) ? 'asset' : undefined);
    if (!role && attribute !== 'style') continue;
    const decoded = decodeAttribute(value);
    if (!role) links = links.concat(cssLinks(decoded, source, name, attribute));
    else if (attribute.endsWith('srcset'))
      for (const { url, isBroken } of srcsetCandidates(decoded)) {
        const link = linkFrom(url, { element: name, attribute, role }, source);
        // Browsers drop such a candidate, so mending it changes what they load.
        links.push(isBroken ? { ...link, isGuess: true } : link);
      }
    else
      for (const url of urlsIn(decoded, attribute, role)) {
        const link = linkFrom(url, { element: name, attribute, role }, source);
        const isInstant = name === 'meta' && role === 'navigation' && isInstantRefresh(decoded.text);
        links.push(isInstant && !isInNoscript(source, url.start) ? { ...link, isInstant } : link);
      }
  }
  if (content && name === 'style') return links.concat(cssLinks(content, source, name));
  if (content && keyword(element, 'type') === 'application/ld+json')
    return links.concat(jsonLdLinks(content, source));
  return links;
}
