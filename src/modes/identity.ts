import type { Seeds } from '../crawl/seeds.js';
import type { Options } from '../model/options.js';
import { digestOf, ruleSetDigest } from '../page/load-rules.js';
import type { Identity } from '../store/store.js';

/** Pace, secrets and limits may change when a run is continued. What decides its pages and findings may not. `plan` is the digest of a plan's old URLs. */
export function identityOf(
  { site, pages, sitemaps, origins }: Seeds,
  options: Options,
  rules?: unknown[],
  plan?: string,
): Identity {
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
    external: options.external || undefined,
    unsafe: Object.keys(options.unsafe).length > 0 ? options.unsafe : undefined,
    plan,
  };
  return { site: origins.join(' '), rules: digestOf([ruleSetDigest(options, rules), scope]) };
}
