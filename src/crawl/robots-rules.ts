import { decodeUnreserved, percentEncode, uppercaseHex } from '../uri/percent.js';
import { originOf, pathAndQuery } from '../uri/resolve.js';

interface PathRule {
  allows: boolean;
  /** The literal parts between wildcards. */
  pieces: string[];
  anchored: boolean;
  length: number;
}

export const GOOGLEBOT = 'Googlebot';

export interface RobotsRules {
  /** Whether a URL may be requested. `path` includes the query. */
  allows(path: string): boolean;
  crawlDelaySeconds?: number;
}

/** RFC 9309, 2.2.2 and 2.2.3: both sides are compared in one encoding, where `%2A` is a literal `*`. */
function normalize(text: string): string {
  return uppercaseHex(decodeUnreserved(text)).replace(/[^\w.~%/?&=;:@!()+,-]+/g, percentEncode);
}

function pathRule(allows: boolean, pattern: string): PathRule {
  const anchored = pattern.endsWith('$');
  const pieces = (anchored ? pattern.slice(0, -1) : pattern).split('*').map(normalize);
  return { allows, pieces, anchored, length: pieces.join('*').length + Number(anchored) };
}

// This matches with `indexOf`, since a regular expression made of a site's wildcards can take exponential time.
function matches({ pieces: [first = '', ...others], anchored }: PathRule, path: string): boolean {
  if (!path.startsWith(first)) return false;
  let end = first.length;
  for (const [index, piece] of others.entries()) {
    const start =
      anchored && index === others.length - 1 ? path.lastIndexOf(piece) : path.indexOf(piece, end);
    if (start < end) return false;
    end = start + piece.length;
  }
  return !anchored || end === path.length;
}

interface Group {
  agents: string[];
  rules: PathRule[];
  /** Each agent's `Crawl-delay`. A delay is meant only for the agents above its line. */
  delays: Map<string, number>;
  hasRules: boolean;
}

function groupsOf(text: string): Group[] {
  const groups: Group[] = [];
  // A byte order mark that was cut short decodes to U+FFFD.
  for (const line of text.replace(/^\ufffd/, '').split(/\r\n?|\n/)) {
    const [, key = '', rest = ''] = /^[ \t]*([\w-]+)[ \t]*:([^#]*)/.exec(line) ?? [];
    const field = key.toLowerCase();
    const value = rest.trim();
    let group = groups.at(-1);
    if (field === 'user-agent') {
      if (!group || group.hasRules)
        groups.push((group = { agents: [], rules: [], delays: new Map(), hasRules: false }));
      group.agents.push(/^(?:\*(?=$|\s)|[a-z_-]+)/.exec(value.toLowerCase())?.[0] ?? '');
    } else if (group && (field === 'allow' || field === 'disallow')) {
      group.hasRules = true;
      if (value !== '') group.rules.push(pathRule(field === 'allow', value));
    } else if (group && field === 'crawl-delay') {
      // This line does not end the group's list of agents (RFC 9309, 2.2.4).
      for (const agent of Number(value) > 0 ? group.agents.slice(group.hasRules ? 0 : group.delays.size) : [])
        group.delays.set(agent, Number(value));
    }
  }
  return groups;
}

/** Returns the rules for the crawler whose product token is `agent` (RFC 9309, 2.2). */
export function parseRobots(text: string, agent: string): RobotsRules {
  const groups = groupsOf(text);
  const named = groups.filter(({ agents }) => agents.includes(agent.toLowerCase()));
  const ours = named.length > 0 ? named : groups.filter(({ agents }) => agents.includes('*'));
  const rules = ours
    .flatMap((group) => group.rules)
    .sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  return {
    crawlDelaySeconds: ours
      .flatMap(({ delays }) => delays.get(named.length > 0 ? agent.toLowerCase() : '*') ?? [])
      .at(-1),
    allows(path) {
      if (rules.length === 0 || path === '/robots.txt') return true;
      const normal = normalize(path);
      return rules.find((rule) => matches(rule, normal))?.allows ?? true;
    },
  };
}

/** An origin without rules blocks nothing. */
export function isBlockedBy(byOrigin: Map<string, RobotsRules>, url: string): boolean {
  return byOrigin.get(originOf(url))?.allows(pathAndQuery(url)) === false;
}
