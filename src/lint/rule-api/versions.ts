/** The releases that added checks, oldest first. */
export const RULES_VERSIONS = ['0.1', '0.2', '0.3'] as const;
export type RulesVersion = (typeof RULES_VERSIONS)[number];

export const FIRST_RULES: RulesVersion = '0.1';
export const LATEST_RULES: RulesVersion = '0.3';

/** Whether `since` is later than `version`. A check without a version, such as a plugin's, is never later. */
export function isLater(since: string | undefined, version: string): boolean {
  if (since === undefined || since === version) return false;
  const [[major = 0, minor = 0] = [], [ownMajor = 0, ownMinor = 0] = []] = [since, version].map((name) =>
    name.split('.').map(Number),
  );
  return major === ownMajor ? minor > ownMinor : major > ownMajor;
}
