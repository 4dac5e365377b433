import type { Options } from '../../config/options.js';
import { skipped, type Answer } from '../../document/answer.js';
import type { ExternalUrl } from '../../graph/external-urls.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { maskPasswords } from '../../secrets/passwords.js';
import type { Secrets } from '../../secrets/secrets.js';
import { UnsafeLinkPolicy } from '../../unsafe-links/policy.js';
import { matcherFor } from '../../uri/pattern.js';
import { refusalIfUnsafe } from '../unsafe-links.js';

/** RFC 2606, 3 reserves these domains for examples. */
const RESERVED_FOR_EXAMPLES = /(?:^|\.)example\.(?:com|org|net)\.?$/;

/**
 * Returns a function that decides whether to skip an external URL. It returns the answer to record, or undefined if the
 * URL may be requested. It applies at each hop of a redirect.
 */
export function guardsFor(
  options: Options,
  ruleSet: RuleSet,
  secrets: Secrets,
): (external: ExternalUrl) => Answer | undefined {
  // External URLs get no credentials. An `exclude` pattern that is only a path applies to the site itself.
  const policy = new UnsafeLinkPolicy({
    ...options,
    basic_auth: undefined,
    cookie_file: undefined,
    login: undefined,
    headers: {},
  });
  const isExcluded = matcherFor(options.exclude.filter((pattern) => !pattern.startsWith('/')));
  const codes = ruleSet.rules.flatMap((rule) =>
    rule.judges?.includes('other-sites') && rule.severity !== 'info' ? Object.keys(rule.codes) : [],
  );

  return ({ url, expect, hops }) => {
    if (isExcluded(url)) return skipped('excluded');
    if (codes.length > 0 && codes.every((code) => ruleSet.ignores(code, [url]))) return skipped('ignored');
    if (RESERVED_FOR_EXAMPLES.test(new URL(url).hostname)) return skipped('placeholder');
    if (secrets.areIn(url) || maskPasswords(url) !== url) return skipped('holds_secret');
    if (hops > options.limits.redirects) return skipped('endless_redirects');
    return refusalIfUnsafe(policy, url, expect);
  };
}
