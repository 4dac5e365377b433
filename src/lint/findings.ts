import type { Place } from '../model/link.js';
import type { Occurrence, Suggestion } from '../model/report.js';
import type { StoredFinding, Values, Verdict } from '../model/task.js';
import { shorten } from '../model/wording.js';
import { indexAfterMasking, maskPasswords } from '../uri/mask.js';
import { withoutStandIn } from '../uri/site.js';
import type { Fault } from './judge.js';
import type { RuleSet } from './rule-set.js';
import { fill } from './template.js';

const LONGEST_VALUE = 500;

function printable(values: Values): Values {
  const copy = { ...values };
  for (const name of Object.keys(copy)) {
    const value = copy[name];
    if (typeof value === 'string') copy[name] = shorten(maskPasswords(withoutStandIn(value)), LONGEST_VALUE);
  }
  return copy;
}

/** Gathers one page's faults into one finding per code. Passwords are masked here, on the only way out. */
export class Findings {
  readonly errors = new Map<string, string>();
  readonly #ruleSet: RuleSet;
  readonly #byCode = new Map<string, { finding: StoredFinding; urls: Set<string> }>();
  readonly #ignoredCodes = new Set<string>();
  #actions: string[] | undefined;

  constructor(ruleSet: RuleSet) {
    this.#ruleSet = ruleSet;
  }

  /** Call in document order: the first offender becomes the example. */
  add(
    fault: Fault,
    place: Place,
    resolved: string | undefined,
    suggestion: Suggestion | undefined,
    edit?: Occurrence['edit'],
  ): void {
    const { code, severity, start, end } = fault;
    if (severity === 'off') return;
    if (this.#ruleSet.ignores(code, resolved === undefined ? [place.url] : [resolved, place.url])) {
      this.#ignoredCodes.add(code);
      return;
    }
    let entry = this.#byCode.get(code);
    if (!entry) {
      const values = printable(Object.assign({}, fault.values, { example: place.url }));
      entry = { finding: { code, severity, n: 0, values, citations: [], occurrences: [] }, urls: new Set() };
      this.#byCode.set(code, entry);
    }
    const { finding, urls } = entry;
    finding.n = urls.add(place.url).size;
    for (const id of fault.citations) if (!finding.citations.includes(id)) finding.citations.push(id);

    const masked = (index: number): number => indexAfterMasking(place.url, index);
    // A suggestion that would need masking is no URL to paste.
    const isOffered = suggestion !== undefined && maskPasswords(suggestion.url) === suggestion.url;
    const occurrence: Occurrence = {
      url: maskPasswords(place.url),
      resolved: resolved === undefined ? null : maskPasswords(withoutStandIn(resolved)),
      line: place.line,
      column: place.column,
      span: start === undefined ? undefined : [masked(start), masked(end ?? start + 1)],
      note:
        fault.definition.note && (fault.note ??= fill(fault.definition.note, printable(fault.values ?? {}))),
      element: place.element,
      attribute: place.attribute,
      text: place.text && maskPasswords(place.text),
      region: place.region,
      found_in: place.found_in,
      suggestion: isOffered ? suggestion : undefined,
      edit: isOffered ? edit : undefined,
    };
    finding.occurrences.push(occurrence);
  }

  noteAction(url: string): void {
    (this.#actions ??= []).push(maskPasswords(url));
  }

  verdict(): Verdict {
    return {
      findings: Array.from(this.#byCode.values(), ({ finding }) => finding),
      ignored: this.#ignoredCodes.size,
      errors: [...this.errors.values()],
      actions: this.#actions,
    };
  }
}
