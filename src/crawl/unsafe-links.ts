import { skipped, type Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { ActionPolicy, Hazard } from '../unsafe-links/policy.js';

export function mayAct(hazard: Hazard): Answer {
  return skipped('may_act', undefined, { code: `sign_${hazard}` });
}

const LOADED_BY_BROWSERS = new Set<Expectation>(['asset', 'html-asset', 'stylesheet', 'frame']);

/** The answer that stands in for a request that might press a button. What a browser loads by itself presses none. */
export function refusalToAct(
  policy: ActionPolicy,
  url: string,
  expect: Expectation,
  isInSitemap = false,
): Answer | undefined {
  if (LOADED_BY_BROWSERS.has(expect)) return undefined;
  const hazard = policy.hazardOf(url, { isMarked: expect === 'action', isInSitemap });
  return hazard && mayAct(hazard);
}
