/** The severities, from least to most severe. */
export const SEVERITIES = ['info', 'minor', 'major'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const WEIGHTS: Record<Severity, number> = { info: 0, minor: 2, major: 5 };

export function rank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export function isAtLeast(severity: Severity, threshold: Severity | 'never'): boolean {
  return threshold !== 'never' && rank(severity) >= rank(threshold);
}
