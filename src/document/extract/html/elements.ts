import type { Excerpt } from '../../../excerpt.js';
import { REGIONS, RELATION_ROLES, type Region } from '../../../lint/links/roles.js';
import { Refusal } from '../../../messages/reasons.js';
import { number } from '../../../messages/wording.js';
import { decodeAttribute } from '../written-url.js';
import { roleOfRelation } from './attributes.js';
import type { Names } from './names.js';

// This module defines the output of both HTML readers: cheerio's tree, and the scanner that is its fast path.

/** An attribute of an element. Its `text` is the raw value, with entities not yet decoded. */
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
  /** The decoded text of a title or a link. A link's text includes the `alt` text of its images. */
  text: string;
  /** The raw content of a script or a style element. */
  content: Excerpt | undefined;
  /** It lies in an element that one of `ignore_selectors` matches. */
  isLeftOut?: boolean;
  /** The codes that `data-hreflint-ignore` silences on this element or on an ancestor. */
  silenced?: string;
  /** The element is outside the head. This is set for canonicals and alternates only. */
  isInBody?: boolean;
}

export interface Elements {
  /** The kept elements, in source order. */
  kept: KeptElement[];
  /** The names that a fragment can point at: each `id`, and the `name` of each `a`. */
  ids: string[];
}

export interface Wanted {
  elements: readonly string[];
  /** The attributes to keep on the elements in `elements`. */
  attributes: Names<string | undefined>;
  /**
   * Any other element is kept if it has one of these attributes. `id`, `role` and `shadowrootmode` must be in both
   * sets.
   */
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

/** Whether an element is a canonical or a language's alternate, which count only in the head. */
export function isSignalLink(name: string, attributes: Attribute[]): boolean {
  return (
    name === 'link' && RELATION_ROLES.includes(roleOfRelation((wanted) => decodedValueOf(attributes, wanted)))
  );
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

/** Returns an attribute's value trimmed and in lower case, for comparing it without regard to case. */
export function keyword({ attributes }: KeptElement, name: string): string {
  return decodedValueOf(attributes, name)?.trim().toLowerCase() ?? '';
}
