import { load } from 'cheerio/slim';
import { parseDocument } from 'htmlparser2';
import { messageOf, OptionError } from '../../errors.js';

/** Gives a test for offsets of a page: whether they lie in an element that one of `selectors` matches. */
export function compileSelectors(selectors: string[]): (source: string) => (offset: number) => boolean {
  for (const [index, selector] of selectors.entries()) {
    try {
      load('<p></p>')(selector);
    } catch (error) {
      throw new OptionError(
        ['ignore_selectors', index],
        `"${selector}" is not a CSS selector (${messageOf(error).trim()}).`,
      );
    }
  }
  return (source) => {
    const tree = parseDocument(source, { withStartIndices: true, withEndIndices: true });
    const covered = new Uint8Array(source.length);
    for (const { startIndex, endIndex } of load(tree)(selectors.join(',')).toArray()) {
      if (startIndex !== null && endIndex !== null && !covered[startIndex])
        covered.fill(1, startIndex, endIndex + 1);
    }
    return (offset) => covered[offset] === 1;
  };
}
