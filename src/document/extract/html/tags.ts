import type { Region } from '../../../lint/links/roles.js';
import { RAW_TEXT, regionByName, type Wanted } from './elements.js';
import { Names, TAG_NAME } from './names.js';
import type { Named } from './tokenize.js';

// These tables say how elements nest in regular markup (HTML, 13.1.2). The scanner reads only such markup.

/** All that the scanner knows of an element by its name. */
export interface Tag extends Named {
  name: string;
  isWanted: boolean;
  /**
   * Only a block can end a region, so the scanner tracks only blocks. Any other element is inline, or has no content.
   */
  kind: 'block' | 'inline' | 'empty' | 'irregular';
  holdsRawText: boolean;
  landmark: Region | undefined;
  /** The earliest part of a document in which the element may appear, as an index into `PARTS`. */
  part: number;
  /** This is true for `html`, `head` and `body`. */
  startsPart: boolean;
  /** Only the element's own end tag closes it, and that tag closes everything inside it. */
  boundsRegion: boolean;
  /** Its end tag may be left out. */
  endsByItself: boolean;
  /** The open elements that this element's start tag closes. */
  ends: string[] | undefined;
  parents: string[] | undefined;
  children: string[] | undefined;
  /** No two elements of one family may nest. */
  family: string | undefined;
  mayStandInLink: boolean;
  mayStandInSvg: boolean;
}

export const BODY = 3;

const list = (names: string): string[] => names.split(' ').filter(Boolean);

/** Reads `{ 'a b': 'c d' }` as: `a` and `b` each have `c` and `d`. */
function table(rows: Record<string, string>): Map<string, string[]> {
  return new Map(
    Object.entries(rows).flatMap(([names, others]) => list(names).map((name) => [name, list(others)])),
  );
}

const PARTS = ['', 'html', 'head', 'body'];
const IN_HEAD = list('base link meta script style template title');
const SECTIONS = 'thead tbody tfoot';
const SELF_ENDING = list(`li dd dt td th tr ${SECTIONS} caption colgroup`);
const BLOCKS = [
  ...SELF_ENDING,
  ...list(
    'address applet article aside blockquote button center details dialog dir div dl fieldset figcaption figure',
  ),
  ...list(
    'footer form h1 h2 h3 h4 h5 h6 header hgroup listing main marquee menu nav object ol pre search section',
  ),
  ...list('select summary svg table template ul'),
];
// `p` can be treated as empty, because the end of a paragraph closes only inline elements.
const EMPTY = list(
  'area base basefont bgsound br col embed hr img input keygen link meta param source track wbr p html head body option optgroup',
);
const IRREGULAR = list('frame frameset image math');
const ENDS = table({
  li: 'li',
  'dd dt': 'dd dt',
  'td th': 'td th',
  tr: 'td th tr caption colgroup',
  [SECTIONS]: `td th tr ${SECTIONS} caption colgroup`,
});
const PARENTS = table({
  li: 'ul ol menu',
  'dd dt': 'dl',
  'td th': 'tr',
  tr: `table ${SECTIONS}`,
  [`${SECTIONS} caption colgroup`]: 'table',
  col: 'table colgroup',
});
const CHILDREN = table({
  [`table ${SECTIONS} tr`]: `${SECTIONS} caption colgroup col tr td th script style template`,
  colgroup: 'col',
  select: 'option optgroup',
  // In SVG these hold HTML.
  'title desc': '',
});
const NOT_IN_LINK = list('a applet listing marquee object pre select table template');
const IN_SVG = [
  ...list('svg g defs symbol use image title desc path rect circle ellipse line polyline polygon text tspan'),
  ...list('clippath mask marker pattern lineargradient radialgradient stop filter animate animatetransform'),
];

function tagNamed(name: string, wanted: Wanted): Tag {
  const isWanted = wanted.elements.includes(name);
  const startsPart = PARTS.includes(name);
  const otherKind = BLOCKS.includes(name) ? 'block' : EMPTY.includes(name) ? 'empty' : 'inline';
  return {
    name,
    isWanted,
    attributes: isWanted ? wanted.attributes : wanted.anywhere,
    kind: IRREGULAR.includes(name) ? 'irregular' : otherKind,
    holdsRawText: RAW_TEXT.has(name),
    landmark: regionByName(name),
    part: PARTS.indexOf(startsPart ? name : IN_HEAD.includes(name) ? 'head' : 'body'),
    startsPart,
    boundsRegion: otherKind === 'block' && !SELF_ENDING.includes(name) && name !== 'form',
    endsByItself: SELF_ENDING.includes(name),
    ends: ENDS.get(name),
    parents: PARENTS.get(name),
    children: CHILDREN.get(name),
    family: /^h(?=[1-6]$)|^(?:form|button)$/.exec(name)?.[0],
    mayStandInLink: !NOT_IN_LINK.includes(name),
    mayStandInSvg: IN_SVG.includes(name) || /^fe[a-z]+$/.test(name),
  };
}

const MOST_TAGS_KEPT = 500;

export function tagsFor(wanted: Wanted): Names<Tag> {
  const known = new Map<string, Tag>();
  return new Names(TAG_NAME, (name) => {
    const tag = known.get(name) ?? tagNamed(name, wanted);
    if (known.size < MOST_TAGS_KEPT) known.set(name, tag);
    return tag;
  });
}
