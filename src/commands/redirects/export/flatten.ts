import { UserError } from '../../../errors.js';
import { isPermanent } from '../../../lint/target.js';
import type { Hint } from '../../../messages/hints.js';
import { comparisonKey } from '../../../uri/keys.js';
import { examplesOf, leftOut, NO_HOST, type Move, type Redirect } from './moves.js';
import { encodedAddress, pathKey, queryPattern } from './request.js';

const INDEX_FILE = /\/(?:index|default)\.\w+$/i;

/** Indexes the moves by what a server matches on: the host, the path and the query, but not the scheme or the port. */
class MoveTable {
  readonly moves = new Map<string, Move>();
  /** The host that the old URLs name, or undefined if they name several. URLs without a host belong to it too. */
  readonly soleHost: string | undefined;

  constructor(moves: Move[]) {
    const hosts = new Set(moves.flatMap(({ from }) => (from.origin === NO_HOST ? [] : from.hostname)));
    const paths = moves.filter(({ from }) => from.origin === NO_HOST);
    if (hosts.size > 1 && paths.length > 0)
      throw new UserError(
        `Some old URLs have a host and some have none (${paths[0]?.source}). Name the site of those paths with --site.`,
      );
    this.soleHost = hosts.size > 1 ? undefined : ([...hosts][0] ?? '');
  }

  hostOf({ origin, hostname }: URL): string {
    return origin === NO_HOST ? (this.soleHost ?? '') : hostname;
  }

  keyOf(url: URL, host = this.hostOf(url), query = queryPattern(url)): string {
    return JSON.stringify([host, pathKey(url), query]);
  }

  /** A rule for a URL without a query matches its path with any query, unless the rule redirects to that same path. */
  queryOf({ from, to }: Move): Redirect['query'] {
    if (from.search !== '' || (to && this.keyOf(from) === this.keyOf(to, undefined, ''))) return 'exact';
    return to?.search === '' && to.hash === '' ? 'passed' : 'dropped';
  }

  /** Returns the move that a server would apply to a request for `url`. */
  moveFor(url: URL | undefined, onHost?: string): Move | undefined {
    if (!url) return undefined;
    const host = onHost ?? this.hostOf(url);
    const forPath = this.moves.get(this.keyOf(url, host, ''));
    return (
      this.moves.get(this.keyOf(url, host)) ??
      (forPath && this.queryOf(forPath) !== 'exact' ? forPath : undefined)
    );
  }
}

function targetKey(table: MoveTable, { to, status }: Move): string {
  if (!to) return String(status);
  return `${status} ${table.hostOf(to)} ${comparisonKey(to.pathname + to.search, { level: 'rfc' })}${to.hash}`;
}

/** Adds the moves to the table. Moves that send one old URL to different new URLs are left out, and returned in groups. */
function fill(table: MoveTable, moves: Move[]): Move[][] {
  const rivals = new Map<string, Move[]>();
  for (const move of moves) {
    const key = table.keyOf(move.from);
    const first = table.moves.get(key);
    if (!first) table.moves.set(key, move);
    else if (targetKey(table, first) !== targetKey(table, move) && !rivals.get(key)?.push(move))
      rivals.set(key, [first, move]);
  }
  for (const key of rivals.keys()) table.moves.delete(key);
  return [...rivals.values()];
}

/**
 * Returns `move` with the target of `next` as its target. A browser keeps a fragment that no later hop replaces. A hop
 * that is temporary or gone stays a hop, since browsers would remember a permanent redirect past it.
 */
function joined(move: Move, next: Move, passesQuery: boolean): Move {
  if (!move.to || !next.to || !isPermanent(next.status)) return move;
  const to = new URL(next.isToPath ? move.to.origin + next.to.href.slice(next.to.origin.length) : next.to);
  if (passesQuery) to.search = move.to.search;
  to.hash ||= move.to.hash;
  return { ...move, to, isToPath: move.isToPath && next.isToPath };
}

/** Maps each move to one that goes straight to the end of its chain, and collects the loops. It takes linear time. */
function endsOf(table: MoveTable): { ends: Map<Move, Move | undefined>; loops: Move[][] } {
  const ends = new Map<Move, Move | undefined>();
  const loops: Move[][] = [];
  for (const start of table.moves.values()) {
    const chain = new Set<Move>();
    let next: Move | undefined = start;
    for (; next && !ends.has(next) && !chain.has(next); next = table.moveFor(next.to)) chain.add(next);
    if (next && chain.has(next)) loops.push([...chain].slice([...chain].indexOf(next)));
    for (const move of [...chain].reverse()) {
      const end = next && ends.get(next);
      ends.set(
        move,
        next
          ? end && joined(move, end, table.queryOf(next) === 'passed' && table.queryOf(end) === 'passed')
          : move,
      );
      next = move;
    }
  }
  return { ends, loops };
}

function sourcesOf(groups: Move[][]): string {
  return examplesOf(
    groups.map((moves) =>
      moves
        .slice(0, 20)
        .map(({ source }) => source)
        .join(', '),
    ),
  );
}

/**
 * Returns one redirect for each old URL, straight to its final target. Conflicting moves and loops throw if `refuses`
 * is set, as it is for a plan. For a report, they are left out.
 */
export function flatten(all: Move[], refuses: boolean): { redirects: Redirect[]; notices: Hint[] } {
  const table = new MoveTable(all);
  const staysPut = ({ from, to }: Move): boolean => to !== undefined && table.keyOf(from) === table.keyOf(to);
  const rivals = fill(table, all);
  const kept = [...table.moves.values()].filter(staysPut);
  for (const { from } of kept) table.moves.delete(table.keyOf(from));
  const { ends, loops } = endsOf(table);
  const faults = [
    rivals.length > 0 && `One old URL has two new ones: ${sourcesOf(rivals)}.`,
    loops.length > 0 && `Redirects go round in a circle: ${sourcesOf(loops)}.`,
  ].filter(Boolean);
  if (refuses && faults.length > 0) throw new UserError(`No rules were written. ${faults.join(' ')}`);

  const flat = [...table.moves.values()].flatMap((move) => ends.get(move) ?? []);
  const leadsToGone = ({ to }: Move): boolean => table.moveFor(to)?.status === 410;
  const moves = flat.filter((move) => !leadsToGone(move));
  // One server may answer for both the old host and the new one. A rule without a host could then match its own target.
  const isCaught = ({ to }: Move, host?: string): boolean => table.moveFor(to, host) !== table.moveFor(to);
  const needsHosts = table.soleHost === undefined || moves.some((move) => isCaught(move, table.soleHost));
  const caught = table.soleHost === '' ? moves.find((move) => isCaught(move, '')) : undefined;
  if (caught)
    throw new UserError(
      `The new URL of ${caught.source} has a path that the plan also moves, and the old URLs name no host. Name their site with --site.`,
    );
  const withoutEnding = ({ pathname }: URL): string => pathname.replace(/\.\w+$|\/$/, '');
  const newPaths = new Set(
    moves.flatMap(({ to }) => (to && !/\.\w+$/.test(to.pathname) ? withoutEnding(to) : [])),
  );
  const redirects = moves.map((move): Redirect => {
    const { from, to, status, isToPath, source } = move;
    return {
      from,
      location:
        to && (isToPath ? (to.pathname.startsWith('//') ? '/.' : '') : to.origin) + encodedAddress(to),
      status,
      host: needsHosts ? table.hostOf(from) : undefined,
      query: table.queryOf(move),
      mayBeInternal:
        INDEX_FILE.test(from.pathname) || (/\.\w+$/.test(from.pathname) && newPaths.has(withoutEnding(from))),
      source,
    };
  });
  return {
    redirects,
    notices: [
      ...leftOut(kept, 'a server cannot tell the old URL from the new'),
      ...leftOut(
        rivals.flatMap((group) => group.slice(0, 1)),
        'the report has two new URLs for it',
      ),
      ...leftOut(flat.filter(leadsToGone), 'another row says that its new URL is gone'),
      ...leftOut(loops.flat(), 'the redirects would go round in a circle'),
    ],
  };
}
