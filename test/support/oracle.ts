import { load } from 'cheerio';
import { htmlExtractor, wantedFor } from '../../src/document/extract/html/links.js';
import { scannerFor } from '../../src/document/extract/html/scanner.js';

const SETTINGS = { attributes: [], maxNesting: 50_000 };
const scan = scannerFor(wantedFor(SETTINGS));
const extractByTree = htmlExtractor({ ...SETTINGS, parser: 'cheerio' });

export const extract = htmlExtractor(SETTINGS);

export const takesFastPath = (html: string) => scan(html) !== undefined;

/** All that is extracted of a page, with and without the fast path. */
export function byBothPaths(html: string) {
  const [fast, tree] = [extract(html), extractByTree(html)].map((page) =>
    JSON.parse(JSON.stringify({ ...page, ids: [...new Set(page.ids)].sort() })),
  );
  return { fast, tree };
}

const SELECTOR =
  'a[href], area[href], link[href], base[href], svg [href], img[src], script[src], iframe[src], frame[src], embed[src], video[src], audio[src], source[src], track[src], input[src]';

/** Each `href` and `src`, by our extractor and by default cheerio (parse5), which follows the HTML Standard. */
export function bothReadings(html: string): { ours: string[]; oracle: string[] } {
  const $ = load(html, { scriptingEnabled: false });
  $('template').remove();
  return {
    ours: extract(html)
      .links.filter(({ attribute }) => /^(?:xlink:)?href$|^src$/.test(attribute))
      .map(({ written }) => written.text),
    oracle: $(SELECTOR)
      .toArray()
      .map(({ attribs }) => (attribs.href ?? attribs.src).replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '')),
  };
}
