import type { Verdict } from '../model/task.js';
import { parseAsBrowser } from '../uri/resolve.js';
import { Linter } from './linter.js';
import { ANCHOR, LONE, loneLink, lonePage } from './lone-url.js';
import { RuleSet } from './rule-set.js';
import type { BadExample, CodeDefinition, ExampleLink, Fix, Rule } from './rule.js';
import { placeholdersOf } from '../model/template.js';
import { faultsOfRule } from './validate-rule.js';

const EXAMPLE_PAGE = 'https://example.com/dir/page.html';
const BUILT_IN_VALUES = ['n', 'urls', 'url', 'example'];

function lintExample(rule: Rule, others: readonly Rule[], example: ExampleLink): Verdict {
  const {
    url,
    page = EXAMPLE_PAGE,
    element = ANCHOR.element,
    attribute = ANCHOR.attribute,
    role = ANCHOR.role,
  } = example;
  const slot = { element, attribute, role };
  const settings = { rule_options: example.options && { [rule.id]: example.options } };
  const linter = new Linter(new RuleSet(others.includes(rule) ? others : [rule, ...others], settings));
  if (rule.checkLink) {
    const link = { ...loneLink(url, slot), markup: example.markup };
    return linter.lintLinks(lonePage(page, example.encoding), [link], LONE);
  }
  const resolved = parseAsBrowser(url, page)?.href ?? url;
  if (rule.checkAddress)
    return linter.lintInSite(lonePage(resolved), example.site ?? { lowerCaseShare: 1 }, []);
  const target = { redirects: [], endless: false, missing: false, ...example.target };
  return linter.lintInSite(lonePage(page), undefined, [
    { place: { ...slot, url, line: 1, column: 1 }, resolved, target },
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
  for (const example of definition.bad) {
    const verdict = lintExample(rule, others, example);
    const found =
      verdict.errors.length > 0 ? verdict.errors : faultsOfBad(code, definition, example, verdict);
    faults.push(...found.map((fault) => `bad example ${JSON.stringify(example.url)}: ${fault}`));
  }
  for (const given of definition.good) {
    const example = typeof given === 'string' ? { url: given } : given;
    const { errors, findings } = lintExample(rule, others, example);
    const found = findings.some((finding) => finding.code === code) ? ['is reported', ...errors] : errors;
    faults.push(...found.map((fault) => `good example ${JSON.stringify(example.url)}: ${fault}`));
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
