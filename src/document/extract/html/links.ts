import type { Options } from '../../../config/options.js';
import { offsetAt, type Excerpt } from '../../../excerpt.js';
import type { Extraction, FoundLink } from '../../../lint/links/found-link.js';
import { decodeAttribute } from '../written-url.js';
import {
  COMPONENT_ROLES,
  marksHandle,
  marksUnsafe,
  mayMarkScript,
  ROLES,
  saysNoindex,
} from './attributes.js';
import { assertSelector } from './cheerio.js';
import { DESCRIPTIVE, linksOf } from './element-links.js';
import {
  attributeOf,
  decodedValueOf,
  keyword,
  SILENCER,
  type Attribute,
  type KeptElement,
  type Wanted,
} from './elements.js';
import { attributesIn } from './names.js';
import { scannerFor } from './scanner.js';
import { elementsInTree } from './tree.js';

export interface HtmlSettings {
  /** More attributes that hold URLs, on any element. */
  attributes: string[];
  maxNesting: number;
  /** Selectors of the parts of a page to leave out. */
  leftOut?: string[];
  /** `cheerio` turns the fast path off. */
  parser?: Options['parser'];
  /** Elements whose names start with `COMPONENT` are components of a site's sources. */
  readsComponents?: boolean;
}

/** The nesting of `srcdoc` frames is limited, because each level parses the same text once more. */
const NESTED_FRAMES = 3;

/** Collapses whitespace, so that the text is as a reader sees it. */
function readable(text: string | undefined): string | undefined {
  if (!text) return undefined;
  return (
    (/[\t\n\f\r]|^\s|\s$| {2}/.test(text) ? text.replace(/[\t\n\f\r ]+/g, ' ').trim() : text) || undefined
  );
}

/** Returns a label by which a person can recognise the link: its text or, if it has no text, its kind. */
function labelOf(element: KeptElement): string | undefined {
  const { name, text, attributes } = element;
  if (name === 'link') return readable(keyword(element, 'rel'));
  if (name === 'meta') return readable(keyword(element, 'property') || keyword(element, 'name') || 'refresh');
  return (
    readable(text) ??
    readable(
      decodedValueOf(attributes, 'alt') ??
        decodedValueOf(attributes, 'aria-label') ??
        decodedValueOf(attributes, 'title'),
    )
  );
}

/** Maps a link of the `srcdoc` page in `holder` to its position in the outer page. */
function lifted(link: FoundLink, holder: Excerpt, hasOwnBase: boolean): FoundLink {
  const lift = (inner: Excerpt): Excerpt => {
    const offsets = Array.from({ length: inner.text.length + 1 }, (_, index) =>
      offsetAt(holder, offsetAt(inner, index)),
    );
    return inner.start < 0 ? inner : { text: inner.text, start: offsets[0] ?? -1, offsets };
  };
  const isAboutFrame =
    link.role === 'canonical' || link.role === 'hreflang' || link.written.text.startsWith('#');
  return {
    ...link,
    written: lift(link.written),
    untrimmed: link.untrimmed && lift(link.untrimmed),
    role: hasOwnBase || isAboutFrame ? 'reference' : link.role,
  };
}

function noteField(page: Extraction, type: string): void {
  if (type === 'password') page.passwordFields = (page.passwordFields ?? 0) + 1;
  if (type !== 'hidden') page.inputFields = (page.inputFields ?? 0) + 1;
}

/** Records what an element shows about its page, such as the title, the base URL or `noindex`. */
function notePage(page: Extraction, element: KeptElement, links: FoundLink[]): void {
  const { name, attributes } = element;
  if (name === 'base') page.base ??= links.find(({ attribute }) => attribute === 'href')?.written.text;
  else if (name === 'title' && !element.inSvg) page.title ??= readable(element.text);
  else if (name === 'input' && (element.region ?? 'main') === 'main')
    noteField(page, keyword(element, 'type'));
  else if (name === 'script') page.hasScript ||= !keyword(element, 'type').endsWith('json');
  else if (name === 'form') page.hasForm = true;
  else if (name === 'meta' && /^(?:robots|googlebot)$/.test(keyword(element, 'name'))) {
    page.noindex ||= saysNoindex(decodedValueOf(attributes, 'content') ?? '');
    page.nofollow ||= /\b(?:nofollow|none)\b/.test(keyword(element, 'content'));
  }
}

function isAside(element: KeptElement): boolean {
  return (
    keyword(element, 'rel').includes('nofollow') ||
    (element.name === 'link' && /json|xml/.test(keyword(element, 'type')))
  );
}

/**
 * Copies an element's details to its links. `isMark` selects the attributes that may show that a script handles the
 * link.
 */
function noteLinks(
  links: FoundLink[],
  element: KeptElement,
  isMark: (attribute: Attribute) => boolean,
): void {
  const { name, attributes, region } = element;
  const text = labelOf(element);
  const marks = attributes.some(isMark) ? attributes.filter(isMark) : undefined;
  for (const link of links) {
    link.text = text;
    link.region = region;
    if (element.silenced) link.silenced = element.silenced;
    if (name === 'link') {
      link.integrity = decodedValueOf(attributes, 'integrity');
      link.hreflang = decodedValueOf(attributes, 'hreflang');
      if (element.isInBody) link.isInBody = true;
    }
    if (attributes.length > 1 && link.role === 'navigation') link.isAside = isAside(element);
    if (!marks || link.role !== 'navigation') continue;
    link.isMarkedUnsafe = marks.some(({ name, text }) => marksUnsafe(name, text));
    link.isHandle =
      link.written.text.startsWith('#') && marks.some(({ name, text }) => marksHandle(name, text));
  }
}

/**
 * Returns the attributes that hold or describe URLs (`listed`), and the subset that is read on any element
 * (`anywhere`).
 */
function attributesWith(extra: Iterable<string>): { listed: Set<string>; anywhere: string[] } {
  const anywhere = [
    'href',
    'xlink:href',
    'style',
    'background',
    'id',
    'role',
    'shadowrootmode',
    SILENCER,
    ...extra,
  ];
  const ofRoles = Array.from(ROLES.values(), (roles) => [...roles.keys()]).flat();
  return { anywhere, listed: new Set([...anywhere, ...DESCRIPTIVE, 'content', ...ofRoles]) };
}

export function wantedFor({ attributes, maxNesting, readsComponents }: HtmlSettings): Wanted {
  const { listed, anywhere } = attributesWith([
    ...attributes.map((name) => name.toLowerCase()),
    ...(readsComponents ? COMPONENT_ROLES.keys() : []),
  ]);
  return {
    elements: [...ROLES.keys(), 'meta', 'style', 'title'],
    attributes: attributesIn(listed, mayMarkScript),
    anywhere: attributesIn(anywhere),
    maxNesting,
  };
}

/** Returns the extractor that is used for all HTML. It finds every URL of a page, and reads it as a browser does. */
export function htmlExtractor(settings: HtmlSettings): (source: string) => Extraction {
  const { leftOut = [], parser } = settings;
  for (const [index, selector] of leftOut.entries()) assertSelector(selector, ['ignore_selectors', index]);
  const extra = new Set(settings.attributes.map((name) => name.toLowerCase()));
  const { listed } = attributesWith(extra);
  const isMark = ({ name }: Attribute): boolean => name === 'role' || !listed.has(name);
  const wanted = wantedFor(settings);
  const scan = parser === 'cheerio' || leftOut.length > 0 ? undefined : scannerFor(wanted);

  function extract(source: string, framesLeft: number): Extraction {
    const { kept, ids } = scan?.(source) ?? elementsInTree(source, wanted, leftOut);
    const page: Extraction = { links: [], ids };
    for (const element of kept) {
      const links = linksOf(element, source, extra, settings.readsComponents);
      const { name, attributes } = element;
      if (name !== 'a') notePage(page, element, links);
      if (element.isLeftOut) continue;

      if (links.length > 0) noteLinks(links, element, isMark);
      for (const link of links) page.links.push(link);
      const srcdoc = name === 'iframe' && framesLeft > 0 && attributeOf(attributes, 'srcdoc');
      if (!srcdoc) continue;
      const holder = decodeAttribute(srcdoc);
      const inner = extract(holder.text, framesLeft - 1);
      for (const link of inner.links)
        page.links.push({
          ...lifted(link, holder, inner.base !== undefined),
          silenced: element.silenced ?? link.silenced,
        });
    }
    return page;
  }
  return (source) => extract(source, NESTED_FRAMES);
}
