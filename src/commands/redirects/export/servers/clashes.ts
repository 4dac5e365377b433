// Some hosts match URLs more loosely than a plan tells them apart. One rule can then catch what belongs to another.
import { addTo } from '../../../../maps.js';
import type { Redirect } from '../moves.js';
import type { Obstacle, Server } from './server.js';

interface Matching {
  host: string;
  /** Returns what the host compares of a path. */
  keyOf: (path: string) => string;
  /** The host adds the old query to the new URL. */
  passesQuery: boolean;
}

/** Of two rules for one path, the one that names more parameters must come first. */
export function mostSpecificFirst(redirects: Redirect[]): Redirect[] {
  return redirects.toSorted((a, b) => b.from.searchParams.size - a.from.searchParams.size);
}

/** Returns the obstacles of a host: its `own`, and the clashes among the redirects that it can express. */
export function withClashes(own: Obstacle, matching: Matching): Server['obstacleIn'] {
  return (redirects) => {
    const clashOf = clashesIn(
      redirects.filter((redirect) => !own(redirect)),
      matching,
    );
    return (redirect) => own(redirect) ?? clashOf(redirect);
  };
}

/** Returns the obstacle for a host that matches a path and, among any others, the parameters that a rule names. */
export function clashesIn(redirects: Redirect[], { host: name, keyOf, passesQuery }: Matching): Obstacle {
  const index = new Map<string, Redirect[]>();
  const slotOf = (host: string | undefined, url: URL, parameter: [string, string] | undefined): string =>
    JSON.stringify([host, keyOf(url.pathname), parameter]);
  const parametersOf = (url: URL): [string, string][] => [...url.searchParams].sort();
  const obstacles = new Map<Redirect, string>();
  const taken = new Map<string, Redirect>();
  for (const redirect of redirects) {
    const { host, from, location, status } = redirect;
    const key = JSON.stringify([host, keyOf(from.pathname), parametersOf(from)]);
    const first = taken.get(key) ?? redirect;
    taken.set(key, first);
    if (first.location !== location || first.status !== status)
      obstacles.set(redirect, `${name} cannot tell its old URL from that of another row`);
    else addTo(index, slotOf(host, from, parametersOf(from).at(-1)), redirect);
  }

  for (const redirect of redirects) {
    const { from, location, host } = redirect;
    const to = new URL(location ?? '', from);
    if (location === undefined || (host === undefined && to.host !== from.host)) continue;
    const sent = [...to.searchParams, ...(passesQuery ? from.searchParams : [])];
    const holds = (all: [string, string][], rule: Redirect): boolean =>
      parametersOf(rule.from).every(([key, value]) =>
        all.some((pair) => pair[0] === key && pair[1] === value),
      );
    for (const parameter of [...sent, undefined])
      for (const rule of index.get(slotOf(host && to.hostname, to, parameter)) ?? []) {
        // A chain through a temporary redirect is planned.
        const isPlanned = rule.query !== 'exact' && rule.from.pathname === to.pathname && rule !== redirect;
        if (isPlanned || !holds(sent, rule) || (rule !== redirect && rule.from.href === to.href)) continue;
        const isByOldQuery = !holds([...to.searchParams], rule);
        obstacles.set(
          isByOldQuery ? redirect : rule,
          `${name} would redirect a new URL of the plan as well, which may loop`,
        );
      }
  }
  return (redirect) => obstacles.get(redirect);
}
