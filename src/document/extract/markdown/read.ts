import type { Extraction, SlugStyle } from '../../../lint/links/found-link.js';
import { Refusal } from '../../../messages/reasons.js';
import { showsInComments, silenceByComments } from './comments.js';
import { GITHUB, mdx, parsable, WITH_COMPONENTS, type Extension } from './dialects.js';
import { markdownIds, showsInIds } from './ids.js';
import { linksInText, showsInLinks } from './links.js';
import { opensComponent, readMarkup, showsInMarkup } from './markup.js';
import { tokensOf, type Token } from './tokens.js';

export interface MarkdownSettings {
  isMdx: boolean;
  readHtml: (html: string) => Extraction;
  slugs?: SlugStyle;
  /** This is called between two windows of text. It may throw to stop the reading. */
  pause: () => Promise<void>;
}

const NEEDS = [showsInLinks, showsInMarkup, showsInIds, showsInComments];
const neededTypes = new Map<string, boolean>();

function isNeeded({ type }: Token): boolean {
  if (!neededTypes.has(type))
    neededTypes.set(
      type,
      NEEDS.some((needs) => needs(type)),
    );
  return neededTypes.get(type) === true;
}

/**
 * Returns undefined if the dialect does not fit, because its parser rejects the text or `misfits` is true of a token.
 */
async function tokensAs(
  dialect: Extension[],
  text: string,
  pause: MarkdownSettings['pause'],
  misfits?: (token: Token) => boolean,
): Promise<Token[] | undefined> {
  const tokens: Token[] = [];
  const windows = tokensOf(text, dialect);
  for (;;) {
    let next;
    try {
      next = windows.next();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return undefined;
    }
    if (next.done) return tokens;
    if (misfits && next.value.some(misfits)) return undefined;
    for (const token of next.value) if (isNeeded(token)) tokens.push(token);
    await pause();
  }
}

/**
 * Extracts links, images, reference definitions, inline HTML and components. URLs in code spans and blocks are
 * ignored.
 */
export async function readMarkdown(
  source: string,
  { isMdx, readHtml, slugs, pause }: MarkdownSettings,
): Promise<Extraction> {
  const text = parsable(source);
  const strict = isMdx
    ? await tokensAs(await mdx(), text, pause)
    : await tokensAs(GITHUB, text, pause, (token) => opensComponent(source, token));
  const tokens = strict ?? (await tokensAs(WITH_COMPONENTS, text, pause));
  if (!tokens) throw new Refusal('unreadable', { message: 'the Markdown parser failed on it' });

  const markup = readMarkup(source, tokens, readHtml);
  const links = [...linksInText(source, tokens), ...markup.links].sort(
    (a, b) => a.written.start - b.written.start,
  );
  // Generators accept files that the MDX parser rejects. Without that parser, any link may really be a piece of code.
  if (isMdx && !strict) for (const link of links) link.isGuess = true;
  silenceByComments(source, tokens, links);
  const ids = markdownIds(source, tokens, slugs);
  return { links, ids: ids && [...ids, ...(markup.ids ?? [])] };
}
