// Summarises, for the reports, which URL patterns took the requests and which crawler traps were found.
import { hasContent } from '../../document/answer.js';
import type { Entry } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { CrawlerTrap } from '../../lint/target.js';
import { addTo, increment } from '../../maps.js';
import type { UrlPattern } from '../../report/schema.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';
import { pathAndQuery } from '../../uri/resolve.js';
import { GOOGLEBOT, parseRobots } from '../robots-rules.js';
import type { Pattern } from './budget.js';

const PATTERNS_LISTED = 10;
const GLOBS_TRIED = 8;
const DATE = /(?<!\d)(?:1[89]|2[01])\d\d(?!\d)|(?:date|day|week|month|year)=/i;

function leftOutOf({ groups }: Pattern): Entry[] {
  return [...groups.values()].flatMap(({ waiting }) => Array.from(waiting, ({ entry }) => entry));
}

export function largestPatterns(patterns: Iterable<Pattern>): UrlPattern[] {
  return Array.from(patterns, (pattern) => ({
    pattern: pattern.name,
    requested: pattern.requested,
    with_content: pattern.withContent,
    left_out: leftOutOf(pattern).length,
  }))
    .filter(({ requested, left_out }) => requested + left_out > 0)
    .sort((a, b) => b.requested + b.left_out - a.requested - a.left_out)
    .slice(0, PATTERNS_LISTED);
}

/** Returns globs that match many of the URLs that were left out. The glob that matches most comes first. */
function globsFor({ name, groups }: Pattern): string[] {
  const sizes = new Map<string, number>([[name, Infinity]]);
  for (const { name: fine, waiting } of groups.values()) {
    const [path = '', query] = fine.split('?*');
    const globs = query?.match(/[^=]+=[^*]*\*/g)?.map((parameter) => `${path}?*${parameter}`) ?? [path];
    for (const glob of waiting.size > 0 ? globs : []) increment(sizes, glob, waiting.size);
  }
  return [...sizes]
    .sort(([, a], [, b]) => b - a)
    .slice(0, GLOBS_TRIED)
    .map(([glob]) => glob);
}

/**
 * Returns a matcher for all that a glob matches, whether in the config or in robots.txt. In robots.txt a pattern is a
 * prefix, and its `*` also matches a slash.
 */
function widestReadingOf(glob: string): UrlMatcher {
  const matches = matcherFor([glob]);
  const robots = parseRobots(`User-agent: *\nDisallow: ${glob}`, GOOGLEBOT);
  return (url) => matches(url) || !robots.allows(pathAndQuery(url));
}

/** Follows the referrers back from a URL, and returns the URL at which the crawl entered its pattern. */
function entranceOf(entry: Entry, { name }: Pattern, graph: SiteGraph): CrawlerTrap['entrance'] {
  const isInside = matcherFor([name]);
  let { url, referrer } = entry;
  for (let from; (from = graph.entryOf(referrer))?.referrer && from.answer; { url, referrer } = from) {
    const isTrapPage = isInside(from.url) && (!hasContent(from.answer) || !isInside(from.referrer));
    if (!isTrapPage && !from.answer.location) break;
  }
  return { url, referrer };
}

/**
 * Returns the crawler traps, by the URL that leads into each. A pattern is offered for blocking only if it matches no
 * page that has content or that led to content.
 */
export function trapsByEntrance(patterns: Iterable<Pattern>, graph: SiteGraph): Map<string, CrawlerTrap[]> {
  const cut = Array.from(patterns, (pattern) => ({ pattern, leftOut: leftOutOf(pattern) }))
    .filter(({ leftOut }) => leftOut.length > 0)
    .map((trap) => ({
      ...trap,
      globs: globsFor(trap.pattern).map((glob) => ({ glob, matches: widestReadingOf(glob) })),
    }));
  for (const { url, referrer, answer } of cut.length > 0 ? graph.pages() : [])
    for (const trap of hasContent(answer) ? cut : [])
      trap.globs = trap.globs.filter(
        ({ matches }) => !matches(url) && !(referrer.startsWith('http') && matches(referrer)),
      );

  const traps = new Map<string, CrawlerTrap[]>();
  for (const { pattern, leftOut, globs } of cut) {
    const firsts = [...pattern.groups.values()].flatMap(
      ({ waiting, first }) => (waiting.size > 0 && first) || [],
    );
    const first = firsts.reduce((a, b) =>
      b.depth < a.depth || (b.depth === a.depth && b.url < a.url) ? b : a,
    );
    const entrance = entranceOf(first, pattern, graph);
    const kind = DATE.test(pathAndQuery(first.url))
      ? 'calendar'
      : /\?.*[&,]/.test(first.url)
        ? 'filters'
        : 'other';
    addTo(traps, entrance.url, {
      kind,
      pattern: globs[0]?.glob,
      requested: pattern.requested,
      skipped: leftOut.length,
      entrance,
    });
  }
  return traps;
}
