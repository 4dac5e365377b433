import { messageOf } from '../errors.js';
import type { Reason } from '../messages/reasons.js';
import type { Values } from '../messages/template.js';
import type { Link } from './links/link.js';
import type { Problem } from './rule-api/problem.js';
import type { ActiveRule, Profile } from './rule-api/rule-set.js';
import { allOf, type CodeDefinition, type Problems, type Rule } from './rule-api/rule.js';
import type { Severity } from './rule-api/severity.js';
import type { Suggestion } from './schema.js';

/** A problem, with what the rule set says about it. */
export interface RatedProblem extends Problem {
  definition: CodeDefinition;
  severity: Severity | 'off';
  /**
   * A suggestion must mend this problem. That is so when its severity is minor or major, by default or in the config.
   */
  mustMend: boolean;
  citations: string[];
  /** `note` and `shownValues` are filled in on first use. */
  note?: string;
  shownValues?: Values;
}

export interface Check {
  kind: keyof Profile['rules'];
  /** By default, every rule of that kind is asked. */
  asks?: (rule: Rule) => boolean;
  run: (active: ActiveRule, link: Link) => Problems<string>;
}

export function rate(problem: Problem, rule: Rule, link: Link, profile: Profile): RatedProblem {
  const definition = rule.codes[problem.code];
  if (!definition) throw new Error(`it reported the code "${problem.code}", which it does not declare`);
  const severity = profile.severities[problem.code] ?? rule.severity;
  return {
    code: problem.code,
    start: problem.start,
    end: problem.end,
    inPadding: problem.inPadding,
    values: problem.values,
    fix: severity === 'off' ? undefined : problem.fix,
    note: undefined,
    shownValues: undefined,
    definition,
    severity,
    mustMend:
      severity === 'off'
        ? definition.blocksSuggestions === true
        : severity !== 'info' || rule.severity !== 'info',
    citations: definition.citations.filter(({ when }) => when?.(link, problem) ?? true).map(({ id }) => id),
  };
}

export const CHECK_LINK: Check = {
  kind: 'checkLink',
  run: ({ rule, options }, link) => rule.checkLink?.(link, options),
};

export function threw(rule: string, error: unknown): Reason {
  return { code: 'rule_threw', values: { rule, message: messageOf(error) } };
}

/** Runs one kind of check of every rule. A rule that throws is noted in `errors`, and the others go on. */
export function runRules(
  link: Link,
  profile: Profile,
  check: Check,
  errors: Map<string, Reason>,
): RatedProblem[] {
  const problems: RatedProblem[] = [];
  for (const active of profile.rules[check.kind]) {
    if (check.asks?.(active.rule) === false) continue;
    try {
      const reported = check.run(active, link);
      if (reported)
        for (const problem of allOf(reported)) problems.push(rate(problem, active.rule, link, profile));
    } catch (error) {
      errors.set(active.rule.id, threw(active.rule.id, error));
    }
  }
  return problems;
}

const MAX_ROUNDS = 40;

/**
 * Composes the fixes of all rules into one URL, by applying them until they settle.
 * Fixes that reinterpret the URL go first: a `>` at its end is dropped before it could be encoded.
 */
export function mend(
  problems: RatedProblem[],
  lintAgain: (url: string) => RatedProblem[],
  takeAll = false,
): Suggestion | undefined {
  let suggestion: Suggestion | undefined;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fixes = problems.flatMap(({ fix, mustMend }) =>
      fix && (takeAll || mustMend || fix.safety === 'safe') ? [fix] : [],
    );
    const next = fixes.find(({ safety }) => safety === 'review') ?? fixes[0];
    if (!next) return problems.some(({ mustMend }) => mustMend) ? undefined : suggestion;
    if (next.url === '') return undefined;
    suggestion = { url: next.url, safety: suggestion?.safety === 'review' ? 'review' : next.safety };
    problems = lintAgain(next.url);
  }
  return undefined;
}
