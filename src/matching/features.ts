// What the matcher compares of a page: the words of its address and its title, without their spelling.
import { increment } from '../maps.js';
import { unaccented } from '../strings.js';
import { decodeLeniently } from '../uri/percent.js';
import { split } from '../uri/split.js';

/** A page as a crawl or a list knows it. */
export interface KnownPage {
  url: string;
  title?: string;
  /** It is equal for pages with the same text. */
  contentHash?: string;
  /** For a missing page, the text of a link to it. */
  linkText?: string;
  /** For a live page: it existed beside the missing ones, so none of them merely moved there. */
  wasThere?: boolean;
}

export interface Features extends Omit<KnownPage, 'title' | 'linkText'> {
  /** The folders above the page, each as one run of letters and digits. */
  folders: string[];
  folder: string;
  /** The first segment of the path. */
  section: string;
  /** The page's own name, as such a run. The home page has none. */
  name: string;
  /** The name without plural endings. For a page such as `/tea/overview`, it is that of the folder. */
  stem: string;
  /** The name with the folder before it, since `/safecss` may have become `/safe/css`. */
  longName: string;
  nameWords: string[];
  folderWords: string[];
  /** The words of the name and of the title. */
  words: string[];
  title: string;
  linkText: string;
  /** The numbers in the name, which tell one episode or version from the next. */
  numbers: string;
  /** The long numbers in the address, which usually identify a record. */
  ids: string[];
  language?: string;
}

const ENDING = /\.(?:x?html?|shtml|php\d?|aspx?|jsp|cfm|md)$/i;
const INDEX_FILE = /\/(?:_?index|default)\.\w+$/i;
/** A page of such a name is about its folder. */
const ABOUT_ITS_FOLDER = /^(?:overview|intro(?:duction)?|readme|main|home)$/;
const LANGUAGE =
  /^(?:ar|bg|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|ko|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|th|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?$/i;
const YEAR = /^(?:19|20)\d\d$/;
const TITLE_SEPARATOR = /\s+(?:[|\-–—·•»]|::)\s+/;
const SHARE_OF_A_SITE_NAME = 0.3;

/** Returns the words of a text in lower case and without accents. `ü`, `ue` and `u` are the same, and so are `ß` and `ss`, but not `C` and `C++`. */
function wordsIn(text: string): string[] {
  const plain = /^[\0-\x7f]*$/.test(text) ? text : unaccented(text);
  const lower = plain.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  return (
    lower
      .replace(/(?<=[a-z])(?:\+\+|#)/g, (sign) => (sign === '#' ? 'sharp' : 'pp'))
      .replaceAll('ß', 'ss')
      .replace(/(?<=[aou])e/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

function singular(word: string): string {
  return word.replace(/(?<=...)(?<!s)s$/, '');
}

/** Returns the parts of titles that many pages share, such as the name of the site. */
export function sharedTitleParts(pages: KnownPage[]): string[] {
  const counts = new Map<string, number>();
  const titles = pages.flatMap(({ title }) => title ?? []);
  for (const parts of titles.map((title) => title.split(TITLE_SEPARATOR)))
    for (const part of parts.length > 1 ? [parts[0] ?? '', parts.at(-1) ?? ''] : []) increment(counts, part);
  return [...counts].flatMap(([part, count]) =>
    count >= Math.max(2, titles.length * SHARE_OF_A_SITE_NAME) ? part : [],
  );
}

export function featuresOf(page: KnownPage, sharedParts: Set<string>): Features {
  const { url, title = '', linkText = '', contentHash, wasThere } = page;
  const { path, query } = split(url);
  const segments = path
    .replace(INDEX_FILE, '')
    .split('/')
    .filter(Boolean)
    .map((segment) => decodeLeniently(segment).replace(ENDING, ''));
  // In `/product.php?id=7` or `/index.php?title=Tea`, the query names the page.
  if (query) segments.push([...new URLSearchParams(query).values()].join(' '));
  const language = LANGUAGE.test(segments[0] ?? '') ? segments[0]?.slice(0, 2).toLowerCase() : undefined;
  const parts = segments.map(wordsIn);
  const name = parts.at(-1)?.join('') ?? '';
  const folders = parts.slice(0, -1).map((words) => words.join(''));
  const nameWords = (parts.at(ABOUT_ITS_FOLDER.test(name) && parts.length > 1 ? -2 : -1) ?? []).map(singular);
  const folderWords = parts.slice(0, -1).flat().map(singular);
  const titleWords = wordsIn(
    title
      .split(TITLE_SEPARATOR)
      .filter((part) => !sharedParts.has(part))
      .join(' '),
  );
  return {
    url,
    contentHash,
    wasThere,
    folders,
    folder: folders.join('/'),
    section: folders[0] ?? name,
    name,
    stem: nameWords.join(''),
    longName: (folders.at(-1) ?? '') + name,
    nameWords,
    folderWords,
    words: [...new Set([...titleWords.map(singular), ...(titleWords.join('') === name ? [] : nameWords)])],
    title: titleWords.join(''),
    linkText: wordsIn(linkText).join(''),
    numbers: nameWords.join(' ').match(/\d+/g)?.join() ?? '',
    ids: (
      parts
        .flat()
        .join(' ')
        .match(/\d{4,}/g) ?? []
    ).filter((id) => !YEAR.test(id)),
    language,
  };
}

/** Returns keys that are equal for pages of the same name, title, id or text. */
export function exactKeysOf({ name, stem, longName, title, linkText, ids, contentHash }: Features): string[] {
  const runs = [name, stem, longName, title, linkText].filter(Boolean).map((run) => `=${run}`);
  return [...runs, ...ids.map((id) => `#${id}`), ...(contentHash === undefined ? [] : [`@${contentHash}`])];
}
