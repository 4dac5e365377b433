import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Options } from '../config/options.js';
import { allLinksOf, type Extraction, type SlugStyle } from '../lint/links/found-link.js';
import type { DocumentKind } from '../lint/target.js';
import { Refusal } from '../messages/reasons.js';
import { holdsTemplateSyntax } from '../uri/template-syntax.js';
import { cssLinks } from './extract/css.js';
import { htmlExtractor } from './extract/html/links.js';
import { robotsLinks } from './extract/text-lines.js';

/** Extracts the links from a text. Returns undefined if the text turns out not to be of the given kind. */
export type Reader = (
  kind: DocumentKind,
  text: string,
  path?: string,
  slugs?: SlugStyle,
) => Promise<Extraction | undefined>;

/** Matches the template expressions of Liquid, Jinja, Hugo, ERB, JavaScript and JSX. */
const TEMPLATE_EXPRESSION = /\{[{%]|\$\{|<%|^\{|%7B%7B/i;

function withoutTemplates(extraction: Extraction, isTemplate: (url: string) => boolean): Extraction {
  const all = allLinksOf(extraction);
  const links = all.filter(({ written }) => !isTemplate(written.text));
  return { ...extraction, links, more: undefined, templated: all.length - links.length };
}

/**
 * Adapts an extraction to a source file. If the file holds template code, its ids are unknown, because the generator
 * may add more.
 */
function asSource(extraction: Extraction, text: string): Extraction {
  return {
    ...withoutTemplates(extraction, holdsTemplateSyntax),
    ids: /\{[{%]|<[%?](?!xml)/.test(text) ? undefined : extraction.ids,
  };
}

export function createReader(
  options: Options,
  { signal, areSources = false }: { signal?: AbortSignal; areSources?: boolean } = {},
): Reader {
  const { attributes, limits, ignore_selectors: leftOut, parser } = options;
  const settings = { attributes, maxNesting: limits.nesting, leftOut, parser };
  const readHtml = htmlExtractor(settings);
  let readInlineHtml: typeof readHtml | undefined;

  async function readMarkdown(text: string, path: string, slugs?: SlugStyle): Promise<Extraction> {
    if (Buffer.byteLength(text) > limits.markdown_mb * 1024 * 1024)
      throw new Refusal('markdown_too_large', { limit: limits.markdown_mb });
    // An abort signal is only noticed between turns of the event loop.
    const pause = (): Promise<void> => nextTurn().then(() => signal?.throwIfAborted());
    const read = await (
      await import('./extract/markdown/read.js')
    ).readMarkdown(text, {
      isMdx: /\.mdx$/i.test(path),
      readHtml: (readInlineHtml ??= htmlExtractor({ ...settings, readsComponents: true })),
      slugs,
      pause,
    });
    return options.markdown_templates ? read : withoutTemplates(read, (url) => TEMPLATE_EXPRESSION.test(url));
  }

  async function readOther(kind: DocumentKind, text: string): Promise<Extraction | undefined> {
    if (kind === 'html') return readHtml(text);
    if (kind === 'css') return { links: cssLinks({ text, start: 0 }, text, 'css') };
    return kind === 'robots'
      ? { links: robotsLinks(text) }
      : (await import('./extract/sitemap.js')).readSitemap(text);
  }

  return async (kind, text, path = '', slugs) => {
    if (kind === 'markdown') return readMarkdown(text, path, slugs);
    const read = await readOther(kind, text);
    return read && areSources ? asSource(read, text) : read;
  };
}
