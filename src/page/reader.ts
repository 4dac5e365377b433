import { cssLinks } from '../extract/css.js';
import { htmlExtractor } from '../extract/html/links.js';
import { robotsLinks } from '../extract/text-lines.js';
import type { DocumentKind } from '../model/answer.js';
import type { Extraction, FoundLink } from '../model/link.js';
import type { Options } from '../model/options.js';

/** Text to links. Undefined if the text is not of that kind after all. */
export type Reader = (kind: DocumentKind, text: string, path?: string) => Promise<Extraction | undefined>;

/** Liquid, Jinja, Hugo, ERB, JavaScript and JSX. */
const TEMPLATE_EXPRESSION = /\{[{%]|\$\{|<%|^\{|%7B%7B/i;

export function createReader(options: Options): Reader {
  const { attributes, limits, ignore_selectors: leftOut, parser } = options;
  const readHtml = htmlExtractor({ attributes, maxNesting: limits.nesting, leftOut, parser });
  const isSource = ({ written }: FoundLink): boolean =>
    !options.markdown_templates && TEMPLATE_EXPRESSION.test(written.text);

  return async (kind, text, path = '') => {
    if (kind === 'html') return readHtml(text);
    if (kind === 'css') return { links: cssLinks({ text, start: 0 }, text, 'css') };
    if (kind === 'markdown') {
      const { readMarkdown } = await import('../extract/markdown/links.js');
      const mdx = /\.mdx$/i.test(path) ? (await import('micromark-extension-mdxjs')).mdxjs() : undefined;
      const { links, ids } = readMarkdown(text, readHtml, mdx);
      return { links: links.filter((link) => !isSource(link)), ids };
    }
    const links =
      kind === 'robots' ? robotsLinks(text) : (await import('../extract/sitemap.js')).sitemapLinks(text);
    return links && { links };
  };
}
