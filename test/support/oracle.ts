import { load } from 'cheerio';
import { htmlExtractor } from '../../src/extract/html/links.js';

export const extract = htmlExtractor({ attributes: [], maxNesting: 50_000 });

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
