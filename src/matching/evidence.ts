// Weighs what a missing page and a live page have in common.
import { distance } from '../messages/nearest.js';
import type { Features } from './features.js';
import type { Support } from './folder-moves.js';

/** The likenesses go from 0 to 1. */
export interface Evidence {
  old: Features;
  page: Features;
  name: number;
  title: number;
  folder: number;
  move: Support;
  /** Each of these four is true only if no other page has the same. */
  hasSameContent: boolean;
  hasSameTitle: boolean;
  hasLinkText: boolean;
  hasSameId: boolean;
  /** The number of pages that lie below the live page. */
  children: number;
  /** The number of pages in the live page's folder, unless that is in the missing page's section. */
  neighbours: number;
}

const IN_WORDS = new Intl.ListFormat('en-GB');
/** A name of this length does not recur by chance. */
const DISTINCTIVE_NAME = 12;
const DISTINCTIVE_WORDS = 3;
/** In a shorter word, one other letter makes another word, as in `usb-a` and `usb-c`. */
const SHORTEST_MISTYPED_WORD = 4;

function followsOthers({ move }: Evidence): boolean {
  return move.pages >= 3 && move.share >= 0.4;
}

/** Whether two pages belong to one series, in which a number or a language tells each from the next. */
function areSiblings(evidence: Evidence): boolean {
  const { old, page, name, hasSameId } = evidence;
  // A site may add or drop the folder of its main language, but then many pages move alike.
  const isMainLanguage = !(old.language && page.language) && followsOthers(evidence);
  if (old.language !== page.language && !isMainLanguage) return true;
  return name >= 0.5 && old.numbers !== page.numbers && !hasSameId;
}

/** One slip of a key, and not at the start, where `getname` and `setname` differ. */
export function isTypo({ name: a, nameWords }: Features, { name: b, nameWords: others }: Features): boolean {
  if (a.length < 8 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1 || distance(a, b) !== 1)
    return false;
  const differing = [
    ...nameWords.filter((word) => !others.includes(word)),
    ...others.filter((word) => !nameWords.includes(word)),
  ];
  return differing.length === 0 || differing.some(({ length }) => length >= SHORTEST_MISTYPED_WORD);
}

/** Whether two names with the same id may be of one record. An id that was given out again comes with other words. */
function mayBeOneRecord({ old, page }: Evidence): boolean {
  const [before = [], after = []] = [old, page].map(({ words }) => words.filter((word) => !/\d/.test(word)));
  return before.length === 0 || after.length === 0 || before.some((word) => after.includes(word));
}

/** The weights were chosen on the corpus that docs/migration.md names. Small changes to them make little difference. */
export function scoreOf(evidence: Evidence): number {
  const { old, page, name, title, folder, move, children, neighbours } = evidence;
  const identity =
    3 * Number(evidence.hasSameContent) +
    1 * Number(evidence.hasSameId) +
    0.8 * Number(evidence.hasSameTitle) +
    0.5 * Number(evidence.hasLinkText);
  // The home page is like no other page.
  const likeness = page.name === '' ? 0 : name + (name >= 0.95 ? 0.2 : 0) + 0.5 * title;
  // Of two pages with one name, a section is more likely meant than one of many pages deep inside another section.
  const extraDepth = Math.min(3, Math.max(0, page.folders.length - old.folders.length));
  const prominence =
    0.02 * Math.log2(1 + children) - 0.04 * Math.log2(1 + Math.min(200, neighbours)) - 0.1 * extraDepth;
  // A page that existed beside the missing one is where it went only if the two were merged.
  const age = page.wasThere ? 0.5 : 1;
  const place = 1 + 0.6 * folder + 0.4 * move.share + prominence;
  return (identity + likeness * place) * (areSiblings(evidence) ? 0.85 : 1) * age;
}

/** Whether the evidence would rarely hold for a page that was deleted, and merely resembles another. */
export function isConvincing(evidence: Evidence): boolean {
  const { old, page, name, title, folder } = evidence;
  if (evidence.hasSameContent) return true;
  if (page.wasThere || page.name === '') return false;
  const isSibling = areSiblings(evidence);
  // A short title, such as “Our store”, needs names that do not contradict it.
  const namesAgree = name > 0.3 || [old.name, page.name].some((own) => /\d|^..?$/.test(own));
  if (evidence.hasSameTitle) return old.title.length >= DISTINCTIVE_NAME || (!isSibling && namesAgree);
  if (isSibling || (old.title !== '' && page.title !== '' && title < 0.1)) return false;
  if (evidence.hasSameId) return mayBeOneRecord(evidence);
  if (evidence.hasLinkText && (name > 0.3 || page.title.length >= DISTINCTIVE_NAME)) return true;
  if (name < 1) return folder === 1 && isTypo(old, page);
  // A short name may mean something else in another part of the site.
  const keepsFolders =
    old.folders.length > 0 && old.folderWords.every((word) => page.folderWords.includes(word));
  const isDistinctive = old.name.length >= DISTINCTIVE_NAME || old.nameWords.length >= DISTINCTIVE_WORDS;
  return isDistinctive || folder === 1 || keepsFolders || followsOthers(evidence);
}

/** Returns the evidence in words that follow “it has”. */
export function reasonOf(evidence: Evidence): string {
  const { old, page, name, title, folder, move } = evidence;
  const reasons = [
    evidence.hasSameContent && 'the same text',
    title === 1 ? 'the same title' : title > 0.3 && 'a similar title',
    evidence.hasLinkText && 'the link’s text as its title',
    evidence.hasSameId && 'the same id',
    name === 1 && old.name === page.name
      ? 'the same name'
      : name === 1 && old.name === page.title
        ? 'the old name as its title'
        : name > 0.1 && 'a similar name',
    folder === 1 && old.folders.length > 0
      ? 'the same folder'
      : move.pages >= 2 && 'a folder that other pages moved to',
  ].filter((reason) => reason !== false);
  return IN_WORDS.format(reasons.length > 0 ? reasons : ['a few letters in common']);
}
