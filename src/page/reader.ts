import { cssLinks } from '../extract/css.js';
import { htmlExtractor } from '../extract/html/links.js';
import { robotsLinks } from '../extract/text-lines.js';
import type { Extraction, FoundLink } from '../model/link.js';
import type { Options } from '../model/options.js';
import type { DocumentKind } from '../model/task.js';

/** Text to links. Undefined if the text is not of that kind after all. */
export type Reader = (kind: DocumentKind, text: string, path?: string) => Promise<Extraction | undefined>;

/** Liquid, Jinja, Hugo, ERB, JavaScript and JSX. */
const TEMPLATE_EXPRESSION = /\{[{%]|\$\{|<%|^\{|%7B%7B/i;

export async function createReader(options: Options): Promise<Reader> {
  const selectors =
    options.ignore_selectors.length > 0 ? await import('../extract/html/selectors.js') : undefined;
  const readHtml = htmlExtractor({
    attributes: options.attributes,
    maxNesting: options.limits.nesting,
    leftOut: selectors?.compileSelectors(options.ignore_selectors),
  });
  const isSource = ({ written }: FoundLink): boolean =>
    !options.markdown_templates && TEMPLATE_EXPRESSION.test(written.text);

  return async (kind, text, path = '') => {
    if (kind === 'html') return readHtml(text);
    if (kind === 'css') return { links: cssLinks({ text, start: 0 }, text, 'css') };
    if (kind === 'markdown') {
      const { markdownLinks } = await import('../extract/markdown.js');
      const mdx = /\.mdx$/i.test(path) ? (await import('micromark-extension-mdxjs')).mdxjs() : undefined;
      return { links: markdownLinks(text, readHtml, mdx).filter((link) => !isSource(link)) };
    }
    const links =
      kind === 'robots' ? robotsLinks(text) : (await import('../extract/sitemap.js')).sitemapLinks(text);
    return links && { links };
  };
}
