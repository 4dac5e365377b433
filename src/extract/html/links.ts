import { decodeHTML } from 'entities/decode';
import type { Excerpt, Extraction, FoundLink, Role } from '../../model/link.js';
import { cssLinks } from '../css.js';
import { decodeAttribute, linkFrom } from '../excerpt.js';
import {
  marksAction,
  mayMarkAction,
  refreshUrl,
  roleOfRelation,
  ROLES,
  SOCIAL_URL,
  spaceSeparatedUrls,
  srcsetUrls,
} from './attributes.js';
import { attributeOf, elementKeeper, type KeptElement } from './scanner.js';
import { namesIn } from './names.js';
import { jsonLdLinks } from './json-ld.js';

export interface HtmlSettings {
  /** More attributes that hold URLs, on any element. */
  attributes: string[];
  maxNesting: number;
  /** Says which offsets of a page to leave out. */
  leftOut?: (source: string) => (offset: number) => boolean;
}

/** Attributes that say what a link is, and hold none. */
const DESCRIPTIVE = new Set([
  'alt',
  'aria-label',
  'title',
  'rel',
  'hreflang',
  'type',
  'name',
  'property',
  'http-equiv',
  'integrity',
]);

/** Markup's text as a reader sees it. */
function readable(raw: string | undefined): string | undefined {
  if (!raw) return undefined;
  const text = /[&\t\n\f\r]|^\s|\s$| {2}/.test(raw)
    ? decodeHTML(raw)
        .replace(/[\t\n\f\r ]+/g, ' ')
        .trim()
    : raw;
  return text || undefined;
}

function keyword({ attributes }: KeptElement, name: string): string {
  return attributeOf(attributes, name)?.text.trim().toLowerCase() ?? '';
}

/** What tells a person which link this is: its text or, for one that has none, its kind. */
function labelOf(element: KeptElement): string | undefined {
  const { name, text, attributes } = element;
  if (name === 'link') return readable(keyword(element, 'rel'));
  if (name === 'meta') return readable(keyword(element, 'property') || keyword(element, 'name') || 'refresh');
  return (
    readable(text) ??
    readable(
      (
        attributeOf(attributes, 'alt') ??
        attributeOf(attributes, 'aria-label') ??
        attributeOf(attributes, 'title')
      )?.text,
    )
  );
}

function roleOf(element: KeptElement, attribute: string): Role | undefined {
  const { name, inSvg, attributes } = element;
  if (name === 'a' && attribute === 'href') return 'navigation';
  if (inSvg && (attribute === 'href' || attribute === 'xlink:href'))
    return name === 'a' ? 'navigation' : 'asset';
  if (name === 'link' && attribute === 'href') {
    return roleOfRelation(keyword(element, 'rel'), attributeOf(attributes, 'hreflang') !== undefined);
  }
  if (name === 'meta' && attribute === 'content') {
    if (keyword(element, 'http-equiv') === 'refresh') return 'navigation';
    return SOCIAL_URL.test(keyword(element, 'property')) || SOCIAL_URL.test(keyword(element, 'name'))
      ? 'metadata'
      : undefined;
  }
  return ROLES.get(name)?.get(attribute);
}

function urlsIn(value: Excerpt, attribute: string, role: Role): Excerpt[] {
  if (attribute.endsWith('srcset')) return srcsetUrls(value);
  if (attribute === 'ping') return spaceSeparatedUrls(value);
  if (attribute !== 'content' || role !== 'navigation') return [value];
  const url = refreshUrl(value);
  return url ? [url] : [];
}

function linksOf(element: KeptElement, source: string, extra: ReadonlySet<string>): FoundLink[] {
  const { name, attributes, content } = element;
  let links: FoundLink[] = [];
  for (const value of attributes) {
    const { name: attribute } = value;
    if (DESCRIPTIVE.has(attribute)) continue;
    const role = roleOf(element, attribute) ?? (extra.has(attribute) ? 'asset' : undefined);
    if (!role && attribute !== 'style') continue;
    const decoded = decodeAttribute(value);
    if (!role) links = links.concat(cssLinks(decoded, source, name, attribute));
    else
      for (const url of urlsIn(decoded, attribute, role))
        links.push(linkFrom(url, { element: name, attribute, role }, source));
  }
  if (content && name === 'style') return links.concat(cssLinks(content, source, name));
  if (content && keyword(element, 'type') === 'application/ld+json')
    return links.concat(jsonLdLinks(content, source));
  return links;
}

/** The one HTML extractor: every URL of a page, read as a browser reads it. */
export function htmlExtractor(settings: HtmlSettings): (source: string) => Extraction {
  const extra = new Set(settings.attributes.map((name) => name.toLowerCase()));
  const anywhere = ['href', 'xlink:href', 'style', 'role', 'shadowrootmode', ...extra];
  const listed = new Set([
    ...anywhere,
    ...DESCRIPTIVE,
    'content',
    ...Array.from(ROLES.values(), (roles) => [...roles.keys()]).flat(),
  ]);
  const keptElements = elementKeeper({
    elements: [...ROLES.keys(), 'meta', 'style', 'title'],
    attributes: namesIn(listed, mayMarkAction),
    anywhere: namesIn(anywhere),
    maxNesting: settings.maxNesting,
  });
  return (source) => {
    const elements = keptElements(source);
    const isLeftOut = settings.leftOut?.(source);
    const page: Extraction = { links: [] };
    let hasScript = false;
    let hasAnchor = false;
    for (const element of elements) {
      const links = linksOf(element, source, extra);
      const { name } = element;
      if (name === 'a') hasAnchor ||= links.length > 0;
      else if (name === 'base')
        page.base ??= links.find(({ attribute }) => attribute === 'href')?.written.text;
      else if (name === 'title' && !element.inSvg) page.title ??= readable(element.content?.text);
      else if (name === 'input' && keyword(element, 'type') === 'password') page.hasPasswordField = true;
      else if (name === 'script' && !keyword(element, 'type').endsWith('json')) hasScript = true;

      if (links.length === 0 || isLeftOut?.(element.start)) continue;
      const text = labelOf(element);
      const acts =
        element.attributes.length > 1 &&
        element.attributes.some(({ name, text }) => !listed.has(name) && marksAction(name, text));
      for (const link of links) {
        link.acts = acts && link.role === 'navigation';
        link.text = text;
        if (name === 'link') link.integrity = attributeOf(element.attributes, 'integrity')?.text;
        link.region = element.region;
        page.links.push(link);
      }
    }
    page.looksLikeShell = hasScript && !hasAnchor;
    return page;
  };
}
