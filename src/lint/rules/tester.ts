import { describeCause } from '../../messages/reasons.js';
import { placeOf } from '../links/found-link.js';
import type { Fix } from './problem.js';
import { RELATION_ROLES, type Role } from '../links/roles.js';
import { plainDestination, type Destination } from '../target.js';
import { placeholdersOf } from '../../messages/template.js';
import type { Verdict } from '../result.js';
import { parseAsBrowser } from '../../uri/resolve.js';
import { split, withoutFragment } from '../../uri/split.js';
import { Linter } from '../linter.js';
import { ANCHOR, LONE, loneLink, lonePage } from '../links/lone-url.js';
import { isPlainUrl } from '../links/plain-url.js';
import { RuleSet } from './rule-set.js';
import {
  HOOKS,
  type BadExample,
  type CodeDefinition,
  type ExampleLink,
  type Hook,
  type Rule,
} from './rule.js';
import { SiteLinter } from '../site-linter.js';
import { faultsOfRule } from './validate-rule.js';

const EXAMPLE_PAGE = 'https://example.com/dir/page.html';
const BUILT_IN_VALUES = ['n', 'urls', 'url', 'example'];

function destinationOf(
  resolved: string,
  role: Role,
  { document, ...given }: ExampleLink['target'] = {},
): Destination {
  const url = withoutFragment(resolved);
  return {
    ...plainDestination(url, { redirects: [], endless: false, missing: false }),
    namedAs: RELATION_ROLES.filter((named) => named === role),
    ...given,
    document: document && { url, kind: 'html', depth: 1, noindex: false, ...document },
  };
}

function lintExample(rule: Rule, others: readonly Rule[], example: ExampleLink, hook: Hook): Verdict {
  const {
    url,
    page = EXAMPLE_PAGE,
    element = ANCHOR.element,
    attribute = ANCHOR.attribute,
    role = ANCHOR.role,
  } = example;
  const slot = { element, attribute, role, region: example.region };
  const settings = { rule_options: example.options && { [rule.id]: example.options } };
  const ruleSet = new RuleSet(others.includes(rule) ? others : [rule, ...others], settings);
  if (hook === 'checkLink') {
    const link = { ...loneLink(url, slot), markup: example.markup };
    return new Linter(ruleSet).lintLinks(lonePage(page, example.encoding), [link], LONE);
  }
  if (hook === 'checkDocument') {
    const signals = [...(example.after ?? []), { url, ...example.signal }];
    const links = signals.map((signal) => ({ ...signal, ...loneLink(signal.url, slot) }));
    const kind = role === 'sitemap-entry' ? 'sitemap' : 'html';
    return new Linter(ruleSet).lintLinks(lonePage(page), links, LONE, { kind, bytes: 0 });
  }
  const linter = new SiteLinter(ruleSet, example.site ?? { lowerCaseShare: 1 });
  const resolved = parseAsBrowser(url, page)?.href ?? url;
  if (hook === 'checkAddress')
    return linter.lintPage(lonePage(resolved), { address: example.facts ?? {} }, []);
  const { fragment } = split(url);
  const facts = destinationOf(resolved, role, { fragments: fragment ? [fragment] : [], ...example.target });
  const place = placeOf(slot, url, { line: 1, column: 1 });
  const { objections, watchers } = linter.checkUrl(facts, rule.judges?.[0]);
  // Without `watches`, an example need not say why its target is watched.
  const watched = { target: facts, watchers: rule.watches ? watchers : [...watchers, rule.id] };
  return linter.lintPage(lonePage(page), { doubtsAbout: () => example.doubts }, [
    hook === 'checkTarget' ? { place, objections: [], watched } : { place, objections },
  ]);
}

function show(fix: Fix | null | undefined): string {
  return fix ? `${JSON.stringify(fix.url)} (${fix.safety})` : 'none';
}

function faultsOfBad(
  code: string,
  { reason }: CodeDefinition,
  example: BadExample,
  verdict: Verdict,
): string[] {
  const finding = verdict.findings.find((candidate) => candidate.code === code);
  const occurrence = finding?.occurrences[0];
  if (!finding || !occurrence) return ['is not reported'];
  const faults: string[] = [];
  const unfilled = [
    ...placeholdersOf(reason).filter((name) => !BUILT_IN_VALUES.includes(name) && !(name in finding.values)),
    ...placeholdersOf(occurrence.note ?? '').filter((name) => !occurrence.url.includes(`{${name}}`)),
  ];
  if (unfilled.length > 0) faults.push(`leaves {${unfilled.join('}, {')}} unfilled`);
  const [start = 0, end = 0] = occurrence.span ?? [];
  if (start < 0 || end < start || end > occurrence.url.length) faults.push('has a span outside the URL');
  if (example.fix === undefined) faults.push('must state its fix, or null for none');
  else if (show(example.fix) !== show(occurrence.suggestion)) {
    faults.push(`suggests ${show(occurrence.suggestion)}, not ${show(example.fix)}`);
  }
  return faults;
}

function faultsOfExamples(
  rule: Rule,
  others: readonly Rule[],
  code: string,
  definition: CodeDefinition,
): string[] {
  const faults =
    definition.bad.length > 0 && definition.good.length > 0 ? [] : ['needs a bad and a good example'];
  const hooks = HOOKS.filter((hook) => rule[hook] !== undefined);
  const reports = ({ findings }: Verdict): boolean => findings.some((finding) => finding.code === code);
  // A code's good examples go to the hooks that report its bad ones.
  const reporting = new Set<Hook>();
  for (const example of definition.bad) {
    const hook =
      hooks.find((own) => reports(lintExample(rule, others, example, own))) ?? hooks[0] ?? 'checkLink';
    reporting.add(hook);
    const verdict = lintExample(rule, others, example, hook);
    const found =
      verdict.errors.length > 0
        ? verdict.errors.map(describeCause)
        : faultsOfBad(code, definition, example, verdict);
    if (!reports(verdict) && rule.skipsPlainUrls && isPlainUrl(example.url))
      found.push('is a plain URL, which the rule skips');
    faults.push(...found.map((fault) => `bad example ${JSON.stringify(example.url)}: ${fault}`));
  }
  for (const given of definition.good) {
    const example = typeof given === 'string' ? { url: given } : given;
    for (const hook of reporting) {
      const verdict = lintExample(rule, others, example, hook);
      const found = [...(reports(verdict) ? ['is reported'] : []), ...verdict.errors.map(describeCause)];
      faults.push(...found.map((fault) => `good example ${JSON.stringify(example.url)}: ${fault}`));
    }
  }
  return faults.map((fault) => `${code}: ${fault}`);
}

/**
 * Checks a rule's metadata and runs its examples, under any test runner or none; throws with all that is wrong.
 * With `others`, the expected fixes are those composed with these rules.
 */
export function testRule(rule: Rule, others: readonly Rule[] = []): void {
  let faults = faultsOfRule(rule);
  if (faults.length === 0) {
    faults = Object.entries(rule.codes).flatMap(([code, definition]) =>
      faultsOfExamples(rule, others, code, definition),
    );
  }
  if (faults.length > 0) throw new Error(`The rule "${rule.id}" fails its tests:\n- ${faults.join('\n- ')}`);
}
