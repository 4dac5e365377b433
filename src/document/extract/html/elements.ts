import type { Excerpt } from '../../../excerpt.js';
import { REGIONS, type Region } from '../../../lint/links/roles.js';
import { Refusal } from '../../../messages/reasons.js';
import { number } from '../../../messages/wording.js';
import { decodeAttribute } from '../written-url.js';
import type { Names } from './names.js';

// What both readers of HTML give: cheerio's tree, and the scanner that is its fast path.

/** Its text is the value, not decoded. */
export interface Attribute extends Excerpt {
  name: string;
}

/** An element that may carry a URL. Nothing else of the tree is kept. */
export interface KeptElement {
  name: string;
  /** The offset of its `<`. */
  start: number;
  attributes: Attribute[];
  region: Region | undefined;
  inSvg: boolean;
  /** Of a title, or of a link with that of its images. Decoded. */
  text: string;
  /** Of a script or a style. */
  content: Excerpt | undefined;
  /** It lies in an element that one of `ignore_selectors` matches. */
  isLeftOut?: boolean;
  /** What `data-hreflint-ignore` on it, or around it, silences. */
  silenced?: string;
  /** Set for a canonical link only. */
  isInBody?: boolean;
}

export interface Elements {
  /** In the order of the source. */
  kept: KeptElement[];
  /** What a fragment can name: each `id`, and the `name` of each `a`. */
  ids: string[];
}

export interface Wanted {
  elements: readonly string[];
  /** The attributes that are kept of those elements. */
  attributes: Names<string | undefined>;
  /** The attributes for which any other element is kept. `id`, `role` and `shadowrootmode` must be in both sets. */
  anywhere: Names<string | undefined>;
  maxNesting: number;
}

export const SILENCER = 'data-hreflint-ignore';

/** Elements whose content is not markup, and no part of a link's text. */
export const RAW_TEXT = new Set(
  'script style title textarea xmp iframe noembed noframes plaintext'.split(' '),
);

const LANDMARK_ROLES = new Map<string, Region>([
  ['navigation', 'nav'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['main', 'main'],
]);

export function attributeOf(attributes: Attribute[], name: string): Attribute | undefined {
  for (const attribute of attributes) if (attribute.name === name) return attribute;
  return undefined;
}

export function decodedValueOf(attributes: Attribute[], name: string): string | undefined {
  const attribute = attributeOf(attributes, name);
  return attribute && decodeAttribute(attribute).text;
}

export function isCanonicalLink(name: string, attributes: Attribute[]): boolean {
  return name === 'link' && /(?:^|\s)canonical(?:\s|$)/i.test(decodedValueOf(attributes, 'rel') ?? '');
}

export function regionByName(name: string): Region | undefined {
  return REGIONS.find((region) => region === name);
}

/** HTML-AAM: the header and the footer of an article are not those of the page. */
export function isOfArticle(name: string, inArticle: boolean): boolean {
  return inArticle && (name === 'header' || name === 'footer');
}

export function regionByRole(attributes: Attribute[]): Region | undefined {
  return LANDMARK_ROLES.get(attributeOf(attributes, 'role')?.text ?? '');
}

/** A declarative shadow root is shown; any other template is not. */
export function hidesContent(name: string, attributes: Attribute[]): boolean {
  return name === 'template' && !attributeOf(attributes, 'shadowrootmode');
}

export function tooDeep(limit: number): Refusal {
  return new Refusal('too_deep', { limit: number(limit) });
}

/** A value that is compared without regard to case. */
export function keyword({ attributes }: KeptElement, name: string): string {
  return decodedValueOf(attributes, name)?.trim().toLowerCase() ?? '';
}
