import { skipped, type Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { UnsafeLinkPolicy, UnsafeReason } from '../unsafe-links/policy.js';

export function skippedAsUnsafe(unsafeReason: UnsafeReason): Answer {
  return skipped('may_act', undefined, { code: `sign_${unsafeReason}` });
}

const LOADED_BY_BROWSERS = new Set<Expectation>(['asset', 'html-asset', 'stylesheet', 'frame']);

/**
 * Returns the answer to record instead of sending a request if a link is unsafe, and otherwise undefined. A URL that a
 * browser loads by itself, such as an image, is always safe.
 */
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
