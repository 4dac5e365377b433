import { text as wholeText } from 'node:stream/consumers';
import { UserError } from '../errors.js';
import { allLinksOf } from '../lint/links/found-link.js';
import { maskPasswords } from '../secrets/passwords.js';
import type { Row } from '../tables/layout.js';
import { positionsIn } from './extract/lines.js';

export async function entriesOfSitemap(chunks: AsyncIterable<string>): Promise<Row[]> {
  const source = await wholeText(chunks);
  const sitemap = (await import('./extract/sitemap.js')).readSitemap(source);
  if (!sitemap) throw new UserError('it is HTML or XML, but not a sitemap');
  const links = allLinksOf(sitemap);
  const [part] = links.filter(({ role }) => role === 'sitemap');
  if (part)
    throw new UserError(
      `it is an index of sitemaps. Download each, such as ${maskPasswords(part.written.text)}, and name that file`,
    );
  const positionOf = positionsIn(source);
  return links
    .filter(({ role }) => role === 'sitemap-entry')
    .map(({ written: { text, start } }) => ({
      line: positionOf(start).line,
      cells: [text],
      url: text,
      weight: 1,
    }));
}
