import { skipped, type Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { UnsafeLinkPolicy, UnsafeReason } from '../unsafe-links/policy.js';

export function skippedAsUnsafe(unsafeReason: UnsafeReason): Answer {
  return skipped('may_act', undefined, { code: `sign_${unsafeReason}` });
}

const LOADED_BY_BROWSERS = new Set<Expectation>(['asset', 'html-asset', 'stylesheet', 'frame']);

/** The answer that stands in for a request that might press a button. What a browser loads by itself presses none. */
export function refusalIfUnsafe(
  policy: UnsafeLinkPolicy,
  url: string,
  expect: Expectation,
  isInSitemap = false,
): Answer | undefined {
  if (LOADED_BY_BROWSERS.has(expect)) return undefined;
  const unsafeReason = policy.reasonToAvoid(url, { isMarked: expect === 'action', isInSitemap });
  return unsafeReason && skippedAsUnsafe(unsafeReason);
}
