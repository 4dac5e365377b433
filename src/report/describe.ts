import type { StoredFinding } from '../lint/result.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import type { ConditionalCitation } from '../lint/rule-api/rule.js';
import { WEIGHTS, type Severity } from '../lint/rule-api/severity.js';
import type { Citation } from '../lint/schema.js';
import { fill } from '../messages/template.js';
import { count } from '../messages/wording.js';
import type { Finding, Page, ReportHead } from './schema.js';

function plain({
  id,
  quote,
  source,
  title,
  section,
  last_updated,
  retrieved,
  url,
}: ConditionalCitation): Citation {
  return { id, quote, source, title, section, last_updated: last_updated ?? null, retrieved, url };
}

/** Turns a stored finding into a reported one by adding its rule's sentences and quotations. */
export function describeFinding(
  ruleSet: RuleSet,
  stored: StoredFinding,
  { url: page, file, traffic }: Pick<Page, 'url' | 'file' | 'traffic'>,
): Finding {
  const { code, severity, n, values, citations, occurrences, omitted, baseline } = stored;
  const { rule, definition } = ruleSet.definitionOf(code);
  return {
    rule: rule.id,
    code,
    severity,
    page,
    file,
    n,
    reason: fill(definition.reason, Object.assign({}, values, { n, urls: count(n, 'URL'), url: page })),
    fix: rule.fix,
    citations: definition.citations.filter(({ id }) => citations.includes(id)).map(plain),
    occurrences,
    omitted,
    traffic,
    baseline,
  };
}

/** Returns the descriptions of the rules that a report includes, so that every format can render from it alone. */
export function describeRules({ rules, codes }: RuleSet): Pick<ReportHead, 'rules' | 'codes'> {
  return {
    rules: Object.fromEntries(
      rules.map((rule) => [
        rule.id,
        { title: rule.title, class: rule.class, weight: WEIGHTS[rule.severity], applies_to: rule.appliesTo },
      ]),
    ),
    codes: Object.fromEntries(
      Array.from(codes, ([code, { rule, definition }]) => [
        code,
        {
          rule: rule.id,
          title: definition.title,
          why: definition.why,
          fix: rule.fix,
          for_editors: definition.forEditors,
          cases: definition.cases,
          topic: definition.topic,
          reason: definition.reason,
          conditional_citations: definition.citations.filter(({ when }) => when).map(({ id }) => id),
          since: definition.since,
          traits: definition.traits ?? [],
        },
      ]),
    ),
  };
}

const POINTS_PER_WEIGHT = 5;

/** A page starts at 100 and loses points once for each rule that it fails, by that rule's gravest finding. */
export function scoreOf(ruleSet: RuleSet, findings: { code: string; severity: Severity }[]): number {
  const weights = new Map<string, number>();
  for (const { code, severity } of findings) {
    const { id } = ruleSet.definitionOf(code).rule;
    weights.set(id, Math.max(weights.get(id) ?? 0, WEIGHTS[severity]));
  }
  return Math.max(
    0,
    100 - POINTS_PER_WEIGHT * [...weights.values()].reduce((sum, weight) => sum + weight, 0),
  );
}
