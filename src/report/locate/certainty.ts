import type { Occurrence } from '../../lint/schema.js';
import { routeOf } from './spellings.js';

/** A place in the sources that spells a faulty URL. */
export interface Match {
  file: string;
  line: number;
  column: number;
  text: string;
  /** The match is a bare word outside a link, such as `undefined` in a sentence. */
  isVague: boolean;
  /** The route of the match's file. */
  route: string[];
}

const PROSE = /\.(?:mdx?|markdown|rst|adoc)$/i;
const INDEX = /(?:^|\/)(?:_?index|readme)\.\w+$/i;
const IN_HEAD = ['link', 'script', 'meta'];

/** Scores how well a file fits as the source of a page, by how many names their routes share at the end. */
function kinship({ file, route }: Match, page: string[]): number {
  if (page.length === 0) return INDEX.test(file) ? 1 / (1 + route.length) : 0;
  let shared = 0;
  while (shared < page.length && route.at(-1 - shared) === page.at(-1 - shared)) shared++;
  return shared;
}

function inOwnSource(matches: Match[], pagePath: string): Match[] {
  const page = routeOf(pagePath);
  const best = matches.reduce((most, match) => Math.max(most, kinship(match, page)), 0);
  const nearest = best === 0 ? [] : matches.filter((match) => kinship(match, page) === best);
  return nearest.every(({ file }) => file === nearest[0]?.file) ? nearest : [];
}

function isInFrame({ region = 'main', element }: Occurrence): boolean {
  return region !== 'main' || IN_HEAD.includes(element);
}

/**
 * Returns, for each of a page's `links` to one URL, the match that it certainly comes from, or undefined. `pages` is
 * the number of pages that have that URL.
 */
export function certainMatches(
  links: Occurrence[],
  matches: Match[],
  pagePath: string,
  pages: number,
): (Match | undefined)[] {
  const own = inOwnSource(matches, pagePath);
  const others = matches.filter((match) => !match.isVague && match.file !== own[0]?.file);
  const templates = others.filter(({ file }) => !PROSE.test(file));
  // If there are more pages than other matches, some pages must get the link from the template.
  const template = templates.length === 1 && pages > matches.length - 1 ? templates[0] : undefined;
  const isFromTemplate = (link: Occurrence): boolean =>
    template !== undefined && (own.length === 0 || isInFrame(link));
  const isSole = own.length === 0 ? others.length === 1 : own.length === 1 && !template;
  const inContent = links.filter((link) => !isFromTemplate(link)).length;
  let next = 0;
  return links.map((link) => {
    if (isFromTemplate(link)) return template;
    if (isSole) return own[0] ?? others[0];
    return own.length === inContent ? own[next++] : undefined;
  });
}
