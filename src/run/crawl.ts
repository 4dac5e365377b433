import { readTextFile } from '../config/text-file.js';
import { seedsOf } from '../crawl/seeds.js';
import { UserError } from '../model/errors.js';
import { count } from '../model/wording.js';
import { Store } from '../store/store.js';
import type { Mode } from './audit.js';
import { Coordinator } from './coordinator.js';
import { execute } from './execute.js';
import { crawlHints } from './hints.js';
import { digestOf, ruleSetDigest } from './rule-set.js';

function listedPages(file: string | undefined): string[] {
  if (file === undefined) return [];
  const urls = readTextFile(file, 'list of pages')
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => /^(?:https?:\/)?\//i.test(line));
  if (urls.length === 0) throw new UserError(`The list of pages ${file} holds no URL. Put one on each line.`);
  return urls;
}

export const crawlMode: Mode = {
  name: 'crawl',
  async gather(typed, context) {
    const seeds = seedsOf(typed, listedPages(context.options.pages), context.options);
    const options = { ...context.options, basic_auth: seeds.basicAuth ?? context.options.basic_auth };
    const { site, origins, pages, sitemaps, foreign } = seeds;
    // Pace, secrets and limits may change when a crawl is continued. What decides its pages and findings may not.
    const { include, exclude, max_pages, max_depth, ignore_robots, follow_logout } = options;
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
    };
    const identity = { site: origins.join(' '), rules: digestOf([ruleSetDigest(options), scope]) };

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
      hints: (tally) => [
        ...(foreign.length > 0
          ? [
              `${count(foreign.length, 'listed URL')} on other sites, such as ${foreign[0]}, went unchecked; add their hosts with --host.`,
            ]
          : []),
        ...crawlHints(tally, options, coordinator?.requester.throttled ?? 0),
      ],
    };
  },
};
