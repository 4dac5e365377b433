import type { Answer, Expectation } from '../model/task.js';
import type { ActionPolicy, Hazard } from '../model/unsafe.js';

export const MAY_ACT = 'it may act on the site';

export const HAZARD_NAMES: Record<Hazard, string> = {
  logout: 'a logout',
  cart: 'a change to a cart',
  token: 'a token or nonce',
  verb: 'an action verb',
  admin: 'an admin area',
  markup: 'a confirmation or a method in its markup',
};

export function mayAct(hazard: Hazard): Answer {
  return { outcome: 'skipped', cause: `${MAY_ACT}: ${HAZARD_NAMES[hazard]} (--follow)` };
}

const LOADED_BY_BROWSERS = new Set<Expectation>(['asset', 'stylesheet', 'frame']);

/** The answer that stands in for a request that might press a button. What a browser loads by itself presses none. */
export function refusalToAct(policy: ActionPolicy, url: string, expect: Expectation): Answer | undefined {
  if (LOADED_BY_BROWSERS.has(expect)) return undefined;
  const hazard = policy.hazardOf(url, { isMarked: expect === 'action' });
  return hazard && mayAct(hazard);
}
