import { describeReason } from '../../messages/reasons.js';
import { placeholdersOf } from '../../messages/template.js';
import { parseAsBrowser } from '../../uri/resolve.js';
import { split, withoutFragment } from '../../uri/split.js';
import { placeOf } from '../links/found-link.js';
import { ANCHOR, LONE, loneLink, lonePage } from '../links/lone-url.js';
import { isPlainUrl } from '../links/plain-url.js';
import { RELATION_ROLES, type Role } from '../links/roles.js';
import { Linter } from '../linter.js';
import type { LintResult } from '../result.js';
import { SiteLinter } from '../site-linter.js';
import { plainDestination, type Destination } from '../target.js';
import type { Fix } from './problem.js';
import { RuleSet } from './rule-set.js';
import {
  HOOKS,
  type BadExample,
  type CodeDefinition,
  type ExampleLink,
  type Hook,
  type Rule,
} from './rule.js';
import { mistakesOfRule } from './validate-rule.js';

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

function lintExample(rule: Rule, others: readonly Rule[], example: ExampleLink, hook: Hook): LintResult {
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
  const { results, watchers } = linter.checkUrl(facts, rule.judges?.[0]);
  // Without `watches`, an example need not say why its target is watched.
  const watched = { target: facts, watchers: rule.watches ? watchers : [...watchers, rule.id] };
  return linter.lintPage(lonePage(page), { doubtsAbout: () => example.doubts }, [
    hook === 'checkTarget' ? { place, results: [], watched } : { place, results },
  ]);
}

function show(fix: Fix | null | undefined): string {
  return fix ? `${JSON.stringify(fix.url)} (${fix.safety})` : 'none';
}

function mistakesOfBad(
  code: string,
  { reason }: CodeDefinition,
  example: BadExample,
  lintResult: LintResult,
): string[] {
  const finding = lintResult.findings.find((candidate) => candidate.code === code);
  const occurrence = finding?.occurrences[0];
  if (!finding || !occurrence) return ['is not reported'];
  const mistakes: string[] = [];
  const unfilled = [
    ...placeholdersOf(reason).filter((name) => !BUILT_IN_VALUES.includes(name) && !(name in finding.values)),
    ...placeholdersOf(occurrence.note ?? '').filter((name) => !occurrence.url.includes(`{${name}}`)),
  ];
  if (unfilled.length > 0) mistakes.push(`leaves {${unfilled.join('}, {')}} unfilled`);
  const [start = 0, end = 0] = occurrence.span ?? [];
  if (start < 0 || end < start || end > occurrence.url.length) mistakes.push('has a span outside the URL');
  if (example.fix === undefined) mistakes.push('must state its fix, or null for none');
  else if (show(example.fix) !== show(occurrence.suggestion)) {
    mistakes.push(`suggests ${show(occurrence.suggestion)}, not ${show(example.fix)}`);
  }
  return mistakes;
}

function mistakesOfExamples(
  rule: Rule,
  others: readonly Rule[],
  code: string,
  definition: CodeDefinition,
): string[] {
  const mistakes =
    definition.bad.length > 0 && definition.good.length > 0 ? [] : ['needs a bad and a good example'];
  const hooks = HOOKS.filter((hook) => rule[hook] !== undefined);
  const reports = ({ findings }: LintResult): boolean => findings.some((finding) => finding.code === code);
  // A code's good examples go to the hooks that report its bad ones.
  const reporting = new Set<Hook>();
  for (const example of definition.bad) {
    const hook =
      hooks.find((own) => reports(lintExample(rule, others, example, own))) ?? hooks[0] ?? 'checkLink';
    reporting.add(hook);
    const lintResult = lintExample(rule, others, example, hook);
    const found =
      lintResult.errors.length > 0
        ? lintResult.errors.map(describeReason)
        : mistakesOfBad(code, definition, example, lintResult);
    if (!reports(lintResult) && rule.skipsPlainUrls && isPlainUrl(example.url))
      found.push('is a plain URL, which the rule skips');
    mistakes.push(...found.map((mistake) => `bad example ${JSON.stringify(example.url)}: ${mistake}`));
  }
  for (const given of definition.good) {
    const example = typeof given === 'string' ? { url: given } : given;
    for (const hook of reporting) {
      const lintResult = lintExample(rule, others, example, hook);
      const found = [
        ...(reports(lintResult) ? ['is reported'] : []),
        ...lintResult.errors.map(describeReason),
      ];
      mistakes.push(...found.map((mistake) => `good example ${JSON.stringify(example.url)}: ${mistake}`));
    }
  }
  return mistakes.map((mistake) => `${code}: ${mistake}`);
}

/**
 * Checks a rule's metadata and runs its examples, and throws one error that lists every mistake. It works with any
 * test runner, or without one. With `others`, an example's expected fix is the one composed with the fixes of those
 * rules.
 */
export function testRule(rule: Rule, others: readonly Rule[] = []): void {
  let mistakes = mistakesOfRule(rule);
  if (mistakes.length === 0) {
    mistakes = Object.entries(rule.codes).flatMap(([code, definition]) =>
      mistakesOfExamples(rule, others, code, definition),
    );
  }
  if (mistakes.length > 0)
    throw new Error(`The rule "${rule.id}" fails its tests:\n- ${mistakes.join('\n- ')}`);
}
