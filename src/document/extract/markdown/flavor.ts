import type { LinkTag } from '../../../lint/links/found-link.js';
import type { DocumentFacts } from '../../../lint/target.js';

export interface Heading {
  /** The text that a reader sees, without the attributes. */
  text: string;
  /** From 1 to 6, or 0 for a term of a definition list. */
  level: number;
  /** What follows the text in braces, such as ` {#setup}`. */
  attributes: string;
  /** The id that the attributes set. */
  id?: string;
  /** The heading is written as an HTML element. */
  isHtml?: boolean;
}

/** How one renderer reads Markdown, where renderers differ. */
export interface Flavor {
  /** Returns the ids that the renderer makes for a document's headings. */
  headingIds: (headings: Heading[], source: string) => string[];
  fragments?: DocumentFacts['fragments'];
  /** The renderer reads `.md` files as MDX too. */
  isMdx?: boolean;
  /** The renderer turns a URL in running text into a link. */
  linksBareUrls?: boolean;
  /** Matches the info string of a fence whose content is Markdown, not code. */
  proseFence?: RegExp;
  /**
   * The template tags that name a link's target. A pattern matches a whole destination. Its group `path` is the target,
   * and its group `rest` is a fragment after the tag.
   */
  linkTags?: [pattern: RegExp, tag: LinkTag][];
  /** Whether a fragment names a label, which may be on any page of the site. */
  isLabel?: (name: string) => boolean;
  /** Whether the renderer gives this document ids that its source does not show. */
  addsIds?: (source: string) => boolean;
}
