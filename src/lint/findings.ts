import type { Reason } from '../messages/reasons.js';
import { fill, type Values } from '../messages/template.js';
import { shorten } from '../messages/wording.js';
import { maskPasswords } from '../secrets/passwords.js';
import { withoutStandIn } from '../uri/site.js';
import { silences } from './links/found-link.js';
import type { Place } from './links/place.js';
import { addOccurrence, type LintResult, type StoredFinding } from './result.js';
import type { RuleSet } from './rule-api/rule-set.js';
import type { RatedProblem } from './run-rules.js';
import type { Occurrence, Suggestion } from './schema.js';

const LONGEST_VALUE = 500;

/** A password is masked before its text is shortened, since half of one cannot be recognised. */
function printable(values: Values): Values {
  const copy = { ...values };
  for (const name of Object.keys(copy)) {
    const value = copy[name];
    if (typeof value === 'string') copy[name] = shorten(maskPasswords(withoutStandIn(value)), LONGEST_VALUE);
  }
  return copy;
}

/** Gathers one page's problems into one finding per code. */
export class Findings {
  readonly errors = new Map<string, Reason>();
  readonly #ruleSet: RuleSet;
  readonly #byCode = new Map<string, { finding: StoredFinding; urls: Set<string> }>();
  readonly #ignoredCodes = new Set<string>();
  #unsafeLinks: string[] | undefined;

  constructor(ruleSet: RuleSet) {
    this.#ruleSet = ruleSet;
  }

  /** Call this in document order, because the first occurrence becomes the finding's example. */
  add(
    problem: RatedProblem,
    place: Place,
    resolved: string | undefined,
    suggestion: Suggestion | undefined,
    edit?: Occurrence['edit'],
  ): void {
    const { code, severity, start, end } = problem;
    if (severity === 'off') return;
    if (
      silences(place, code) ||
      this.#ruleSet.ignores(code, resolved === undefined ? [place.url] : [resolved, place.url])
    ) {
      this.#ignoredCodes.add(code);
      return;
    }
    let entry = this.#byCode.get(code);
    if (!entry) {
      const values = printable(Object.assign({}, problem.values, { example: place.url }));
      entry = { finding: { code, severity, n: 0, values, citations: [], occurrences: [] }, urls: new Set() };
      this.#byCode.set(code, entry);
    }
    const { finding, urls } = entry;
    finding.n = urls.add(place.url).size;
    for (const id of problem.citations) if (!finding.citations.includes(id)) finding.citations.push(id);

    // A suggestion with a password is dropped, because the report would mask it and the masked URL could not be pasted.
    const shown = suggestion && maskPasswords(suggestion.url) === suggestion.url ? suggestion : undefined;
    const values = problem.values && (problem.shownValues ??= printable(problem.values));
    const cites = problem.definition.citations.filter(
      ({ id, when }) => when && problem.citations.includes(id),
    );
    const { line, column, element, attribute, role, carrier, region, found_in, silenced, text } = place;
    addOccurrence(finding.occurrences, {
      url: place.url,
      line,
      column,
      element,
      attribute,
      role,
      carrier,
      region,
      found_in,
      silenced,
      text,
      resolved: resolved === undefined ? null : withoutStandIn(resolved),
      span: start === undefined ? undefined : [start, end ?? start + 1],
      note: problem.definition.note && (problem.note ??= fill(problem.definition.note, values ?? {})),
      values,
      cites: cites.length > 0 ? cites.map(({ id }) => id) : undefined,
      suggestion: shown,
      edit: shown && edit,
    });
  }

  noteUnsafeLink(url: string): void {
    (this.#unsafeLinks ??= []).push(url);
  }

  result(): LintResult {
    return {
      findings: Array.from(this.#byCode.values(), ({ finding }) => finding),
      ignored: this.#ignoredCodes.size,
      errors: [...this.errors.values()],
      unsafeLinks: this.#unsafeLinks,
    };
  }
}
