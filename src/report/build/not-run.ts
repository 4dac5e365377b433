import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import type { Need, Rule } from '../../lint/rule-api/rule.js';
import type { ReportHead } from '../schema.js';

const LACKS: Record<Need | 'site' | 'other-sites' | 'plan' | 'earlier-pages', string> = {
  site: 'A list has no pages to read.',
  'other-sites': 'Links to other sites were not opened. Pass --external.',
  plan: 'No redirect plan was checked. That needs "hreflint redirects verify".',
  'earlier-pages': 'There was no earlier JSON report to compare with. Pass one as --baseline.',
  server: 'No server was asked. That needs a crawl.',
  'public-crawl': 'The crawl was logged in.',
  folder: 'No built folder was checked. That needs "hreflint check".',
  sitemap: 'No sitemap was read.',
  'whole-site': 'A part of the site was left out.',
};

export type Abilities = Record<keyof typeof LACKS, boolean>;

function needsOf(rule: Rule): (keyof Abilities)[] {
  const { judges = ['site'], needs = [] } = rule;
  if (rule.checkLink) return needs;
  return [judges.includes('site') ? 'site' : (judges[0] ?? 'site'), ...needs];
}

/** Says for each code that this run could not have found why that is, so that no report lists it as passed. */
export function markNotRun({ codes, summary }: ReportHead, ruleSet: RuleSet, run: Abilities): void {
  const { severities } = ruleSet.profileFor('');
  for (const [code, entry] of Object.entries(codes).filter(([code]) => !summary.by_code[code])) {
    const lack = needsOf(ruleSet.definitionOf(code).rule).find((need) => !run[need]);
    entry.not_run = severities[code] === 'off' ? 'That is set in the config.' : lack && LACKS[lack];
  }
}
