import { digestOf, ruleSetDigest } from '../../config/load-rules.js';
import type { Options } from '../../config/options.js';
import type { Seeds } from '../../crawl/seeds.js';
import type { Identity } from '../../graph/journal/state-file.js';
import type { Context } from './mode.js';

/**
 * Returns what must stay the same when a run is continued: the settings that decide its pages and findings. Its pace,
 * secrets and limits may change. `plan` is the digest of a redirect plan's old URLs.
 */
export function identityOf(
  { site, pages, sitemaps, origins }: Seeds,
  options: Options,
  { rules, ruleSet }: Context,
  plan?: string,
): Identity {
  const { include, exclude, max_pages, max_depth, ignore_robots, render } = options;
  const scope = {
    site,
    pages,
    sitemaps,
    include,
    exclude,
    max_pages,
    max_depth,
    ignore_robots,
    // Releases up to 0.2 had this key, and their state files must still match.
    follow_logout: false,
    render,
    // These keys are left out when unset, so that the state files of versions without them still match.
    follow: options.follow.length > 0 ? options.follow : undefined,
    external: options.external || undefined,
    unsafe: Object.keys(options.unsafe).length > 0 ? options.unsafe : undefined,
    plan,
  };
  const digestWith = (changes: object): string =>
    digestOf([ruleSetDigest(options, rules), { ...scope, ...changes }]);
  return {
    site: origins.join(' '),
    rules: digestWith({}),
    formerRules: [digestWith({ follow_logout: true })],
    rulesVersion: options.rules_version ?? '',
    codes: new Set(ruleSet.codes.keys()),
  };
}
