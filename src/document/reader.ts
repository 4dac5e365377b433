import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Options } from '../config/options.js';
import { allLinksOf, type Extraction } from '../lint/links/found-link.js';
import type { DocumentKind } from '../lint/target.js';
import { Refusal } from '../messages/reasons.js';
import { holdsTemplateSyntax } from '../uri/template-syntax.js';
import { cssLinks } from './extract/css.js';
import { htmlExtractor } from './extract/html/links.js';
import type { Flavor } from './extract/markdown/flavor.js';
import { templateRegionsIn } from './extract/template-regions.js';
import { markTemplates } from './extract/templated-links.js';
import { robotsLinks } from './extract/text-lines.js';

/** Extracts the links from a text. Returns undefined if the text turns out not to be of the given kind. */
export type Reader = (
  kind: DocumentKind,
  text: string,
  path?: string,
  flavor?: Flavor,
) => Promise<Extraction | undefined>;

/** Matches the template expressions of Liquid, Jinja, Hugo, ERB, JavaScript, JSX and the shell. */
const TEMPLATE_EXPRESSION = /\{[{%]|\$\{|<%|^\{|^\$\w+$|%7B%7B/i;

/**
 * Adapts an extraction to a source file. If the file holds template code, its ids are unknown, because the generator
 * may add more.
 */
function asSource(extraction: Extraction, text: string, flavor?: Flavor): Extraction {
  const links = allLinksOf(extraction);
  const isInTemplate = templateRegionsIn(text);
  markTemplates(
    links,
    ({ text: url, start }) => holdsTemplateSyntax(url) || isInTemplate(start, start + 1),
    flavor?.linkTags,
  );
  const ids = /\{[{%]|<[%?](?!xml)/.test(text) ? undefined : extraction.ids;
  return { ...extraction, links, more: undefined, ids };
}

export function createReader(
  options: Options,
  { signal, areSources = false }: { signal?: AbortSignal; areSources?: boolean } = {},
): Reader {
  const { attributes, limits, ignore_selectors: leftOut, parser } = options;
  const settings = { attributes, maxNesting: limits.nesting, leftOut, parser };
  const readHtml = htmlExtractor(settings);
  let readInlineHtml: typeof readHtml | undefined;

  async function readMarkdown(text: string, path: string, flavor?: Flavor): Promise<Extraction> {
    if (Buffer.byteLength(text) > limits.markdown_mb * 1024 * 1024)
      throw new Refusal('markdown_too_large', { limit: limits.markdown_mb });
    // An abort signal is only noticed between turns of the event loop.
    const pause = (): Promise<void> => nextTurn().then(() => signal?.throwIfAborted());
    const read = await (
      await import('./extract/markdown/read.js')
    ).readMarkdown(text, {
      isMdxFile: /\.mdx$/i.test(path),
      readHtml: (readInlineHtml ??= htmlExtractor({ ...settings, readsComponents: true })),
      flavor: flavor ?? (await import('./sources/heading-ids.js')).GITHUB,
      pause,
    });
    markTemplates(read.links, (url) => TEMPLATE_EXPRESSION.test(url.text), flavor?.linkTags);
    return read;
  }

  async function readOther(kind: DocumentKind, text: string): Promise<Extraction | undefined> {
    if (kind === 'html') return readHtml(text);
    if (kind === 'css') return { links: cssLinks({ text, start: 0 }, text, 'css') };
    return kind === 'robots'
      ? { links: robotsLinks(text) }
      : (await import('./extract/sitemap.js')).readSitemap(text);
  }

  return async (kind, text, path = '', flavor) => {
    if (kind === 'markdown') return readMarkdown(text, path, flavor);
    const read = await readOther(kind, text);
    return read && areSources ? asSource(read, text, flavor) : read;
  };
}
