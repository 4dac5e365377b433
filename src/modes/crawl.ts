import { Coordinator } from '../crawl/coordinator.js';
import { seedsOf } from '../crawl/seeds.js';
import { hint, type Hint } from '../model/hints.js';
import type { Options } from '../model/options.js';
import { count } from '../model/wording.js';
import { digestOf, ruleSetDigest } from '../page/load-rules.js';
import { crawlHints } from '../results/hints.js';
import { execute } from '../run/execute.js';
import type { Mode } from '../run/mode.js';
import { Store } from '../store/store.js';

async function listedPages(options: Options): Promise<{ urls: string[]; notices: Hint[] }> {
  if (options.pages === undefined) return { urls: [], notices: [] };
  const list = new (await import('../lists/list-rows.js')).ListRows(options.pages, {
    column: options.column,
    metric: 'none',
  });
  const urls: string[] = [];
  await list.readAll(({ url }) => urls.push(url));
  return { urls, notices: list.notices() };
}

export const crawlMode: Mode = {
  name: 'crawl',
  async gather(typed, context) {
    const listed = await listedPages(context.options);
    const seeds = seedsOf(typed, listed.urls, context.options);
    const options = { ...context.options, basic_auth: seeds.basicAuth ?? context.options.basic_auth };
    const { site, origins, pages, sitemaps, foreign } = seeds;
    // Pace, secrets and limits may change when a crawl is continued. What decides its pages and findings may not.
    const { include, exclude, max_pages, max_depth, ignore_robots, follow_logout, render } = options;
    const scope = {
      site,
      pages,
      sitemaps,
      include,
      exclude,
      max_pages,
      max_depth,
      ignore_robots,
      follow_logout,
      render,
      // Left out when unset, as in the state files of versions without them.
      follow: options.follow.length > 0 ? options.follow : undefined,
      unsafe: Object.keys(options.unsafe).length > 0 ? options.unsafe : undefined,
    };
    const identity = {
      site: origins.join(' '),
      rules: digestOf([ruleSetDigest(options, context.rules), scope]),
    };

    let coordinator: Coordinator | undefined;
    const { store, stop } = await execute(
      { options, site, origins },
      context,
      () => new Store(options.state, identity),
      (store, executor, inFlight) =>
        (coordinator = new Coordinator(seeds, options, store, executor, inFlight)),
    );
    return {
      store,
      stop,
      site,
      targets: options.pages === undefined ? [...pages, ...sitemaps] : [options.pages],
      isSelection: options.pages !== undefined,
      hints: (tally) => [
        ...listed.notices,
        ...foreign
          .slice(0, 1)
          .map((url) => hint('listed_elsewhere', { urls: count(foreign.length, 'listed URL'), url })),
        ...crawlHints(tally, options, coordinator?.requester.throttled ?? 0),
      ],
    };
  },
};
