import type { Extraction } from '../../../lint/links/found-link.js';
import { silenceByComments } from './comments.js';
import type { Flavor } from './flavor.js';
import { markdownIds } from './ids.js';
import { linksInText } from './links.js';
import { hasComponents, readMarkup } from './markup.js';
import { parsable, withoutTemplateTags } from './prepare.js';
import { tokensOf, type Tokenizing } from './tokens.js';

export interface MarkdownSettings extends Pick<Tokenizing, 'pause'> {
  isMdxFile: boolean;
  flavor: Flavor;
  readHtml: (html: string) => Extraction;
}

/**
 * Extracts links, images, reference definitions, inline HTML and components. URLs in code spans and blocks are
 * ignored.
 */
export async function readMarkdown(
  source: string,
  { isMdxFile, flavor, readHtml, pause }: MarkdownSettings,
): Promise<Extraction> {
  const isMdx = isMdxFile || flavor.isMdx;
  const text = isMdx ? parsable(source) : withoutTemplateTags(parsable(source));
  const { proseFence } = flavor;
  let tokens = await tokensOf(text, { syntax: isMdx ? 'mdx' : 'markdown', proseFence, pause });
  if (!isMdx && hasComponents(text, tokens))
    tokens = await tokensOf(text, { syntax: 'components', proseFence, pause });

  const markup = readMarkup(source, text, tokens, readHtml);
  const links = [...linksInText(source, tokens, flavor.linksBareUrls), ...markup.links].sort(
    (a, b) => a.written.start - b.written.start,
  );
  // After a brace that is never closed, any link may really be a piece of code.
  if (tokens.some(({ type }) => type === 'unclosed')) for (const link of links) link.isGuess = true;
  silenceByComments(source, tokens, links);
  const ids = markdownIds(source, tokens, links, flavor);
  return { links, ids: ids && [...ids, ...(markup.ids ?? [])] };
}
