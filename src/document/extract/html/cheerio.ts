import { createRequire } from 'node:module';
import type { CheerioAPI } from 'cheerio';
import { messageOf, OptionError } from '../../../errors.js';
import { Refusal } from '../../../messages/reasons.js';
import { tooDeep } from './elements.js';

// cheerio is loaded on first use, because loading it takes longer than a short run and most sites never need it.
const require = createRequire(import.meta.url);

/**
 * These numbers limit the parser's work. It searches its stack of open elements for many tags, so its time grows with
 * the sum of all depths.
 */
const STEPS_PER_LEVEL = 500;
const STEPS_PER_CHARACTER = 20;

/** Builds a page's tree as browsers do, with each node's position in the source. */
export function treeOf(source: string, maxNesting: number, scriptingEnabled = false): CheerioAPI {
  const { load } = require('cheerio') as typeof import('cheerio');
  const { adapter } =
    require('parse5-htmlparser2-tree-adapter') as typeof import('parse5-htmlparser2-tree-adapter');
  let depth = 0;
  let steps = STEPS_PER_LEVEL * maxNesting + STEPS_PER_CHARACTER * source.length;
  const treeAdapter = {
    ...adapter,
    onItemPush(): void {
      // `html` and `body` are not counted.
      if (++depth - 2 > maxNesting) throw tooDeep(maxNesting);
      if ((steps -= depth) < 0) throw new Refusal('too_deep_for_tree');
    },
    onItemPop: () => void depth--,
  };
  return load(source, { scriptingEnabled, sourceCodeLocationInfo: true, treeAdapter });
}

/** Throws if `selector` is not a valid CSS selector. `path` is the config option that holds it. */
export function assertSelector(selector: string, path: PropertyKey[]): void {
  try {
    treeOf('<p></p>', 1)(selector);
  } catch (error) {
    throw new OptionError(path, `"${selector}" is not a CSS selector (${messageOf(error).trim()}).`);
  }
}
