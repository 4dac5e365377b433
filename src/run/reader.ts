import { cssLinks } from '../extract/css.js';
import { htmlExtractor } from '../extract/html.js';
import { positionsIn } from '../extract/lines.js';
import { robotsLinks, sitemapLinks } from '../extract/sitemap.js';
import { PageContext } from '../lint/link.js';
import type { Locate } from '../lint/linter.js';
import type { Extraction } from '../model/link.js';
import type { Options } from '../model/options.js';
import type { DocumentKind } from '../model/task.js';
import { isHttp, parseAsBrowser } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';

/** Text to links. Undefined if the text is not of that kind after all. */
export type Reader = (kind: DocumentKind, text: string) => Extraction | undefined;

export async function createReader(options: Options): Promise<Reader> {
  const selectors = options.ignore_selectors.length > 0 ? await import('../extract/selectors.js') : undefined;
  const readHtml = htmlExtractor({
    attributes: options.attributes,
    maxNesting: options.limits.nesting,
    leftOut: selectors?.compileSelectors(options.ignore_selectors),
  });
  return (kind, text) => {
    if (kind === 'html') return readHtml(text);
    if (kind === 'css') return { links: cssLinks({ text, start: 0 }, text, 'css') };
    const links = kind === 'robots' ? robotsLinks(text) : sitemapLinks(text);
    return links && { links };
  };
}

export function locateIn(text: string): Locate {
  const positionOf = positionsIn(text);
  return (link, offset) => (link.written.start < 0 ? { line: null, column: null } : positionOf(offset));
}

export function contextOf(site: Site, url: string, { base }: Extraction, encoding: string): PageContext {
  const parsed = base === undefined ? undefined : parseAsBrowser(base, url);
  if (!parsed || !isHttp(parsed)) return new PageContext(site, url, url, encoding);
  // Credentials in a base would be inherited by every link, and stored with them.
  parsed.username = parsed.password = '';
  return new PageContext(site, url, parsed.href, encoding);
}
