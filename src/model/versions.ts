/** The releases that added checks, oldest first. */
export const RULES_VERSIONS = ['0.1', '0.2'] as const;
export type RulesVersion = (typeof RULES_VERSIONS)[number];

export const FIRST_RULES: RulesVersion = '0.1';
export const LATEST_RULES: RulesVersion = '0.2';

/** A check that names no version, such as a plugin's, is later than none. */
export function isLater(since: string | undefined, version: string): boolean {
  return since !== undefined && since.localeCompare(version, 'en', { numeric: true }) > 0;
}
