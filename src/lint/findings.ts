import { maskedCause, type Cause } from '../model/causes.js';
import { silences } from '../model/link.js';
import type { Place } from '../model/place.js';
import type { Occurrence, Suggestion } from '../model/report.js';
import { fill, type Values } from '../model/template.js';
import { addOccurrence, type StoredFinding, type Verdict } from '../model/verdict.js';
import { shorten } from '../model/wording.js';
import { maskPasswords, type Mask } from '../uri/mask.js';
import { withoutStandIn } from '../uri/site.js';
import type { Fault } from './judge.js';
import type { RuleSet } from './rule-set.js';

const LONGEST_VALUE = 500;

function printable(values: Values, mask: Mask): Values {
  const copy = { ...values };
  for (const name of Object.keys(copy)) {
    const value = copy[name];
    if (typeof value === 'string') copy[name] = shorten(mask.text(withoutStandIn(value)), LONGEST_VALUE);
  }
  return copy;
}

/** A suggestion that holds a password is no URL to paste. A secret's label leaves it plain what to change. */
function offered(suggestion: Suggestion | undefined, mask: Mask): Suggestion | undefined {
  if (!suggestion || maskPasswords(suggestion.url) !== suggestion.url) return undefined;
  const url = mask.text(suggestion.url);
  return url === suggestion.url ? suggestion : { ...suggestion, url };
}

function spanIn(url: string, start: number, end: number, mask: Mask): [number, number] {
  const [from, to] = [mask.indexIn(url, start), mask.indexIn(url, end)];
  // A fault inside a secret is marked at the start of what hides it.
  return [from, to === from && end > start ? from + 1 : to];
}

/** Gathers one page's faults into one finding per code. Secrets are masked here, on the only way out. */
export class Findings {
  readonly errors = new Map<string, Cause>();
  readonly #ruleSet: RuleSet;
  readonly #mask: Mask;
  readonly #byCode = new Map<string, { finding: StoredFinding; urls: Set<string> }>();
  readonly #ignoredCodes = new Set<string>();
  #actions: string[] | undefined;

  constructor(ruleSet: RuleSet, mask: Mask) {
    this.#mask = mask;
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
    const mask = this.#mask;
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
      const values = printable(Object.assign({}, fault.values, { example: place.url }), mask);
      entry = { finding: { code, severity, n: 0, values, citations: [], occurrences: [] }, urls: new Set() };
      this.#byCode.set(code, entry);
    }
    const { finding, urls } = entry;
    finding.n = urls.add(place.url).size;
    for (const id of fault.citations) if (!finding.citations.includes(id)) finding.citations.push(id);

    const shown = offered(suggestion, mask);
    const values = fault.values && (fault.shownValues ??= printable(fault.values, mask));
    const cites = fault.definition.citations.filter(({ id, when }) => when && fault.citations.includes(id));
    const { line, column, element, attribute, role, carrier, region, found_in, silenced, text } = place;
    addOccurrence(finding.occurrences, {
      url: mask.text(place.url),
      line,
      column,
      element,
      attribute,
      role,
      carrier,
      region,
      found_in,
      silenced,
      since: fault.since ?? place.since,
      text,
      resolved: resolved === undefined ? null : mask.text(withoutStandIn(resolved)),
      span: start === undefined ? undefined : spanIn(place.url, start, end ?? start + 1, mask),
      note: fault.definition.note && (fault.note ??= fill(fault.definition.note, values ?? {})),
      values,
      cites: cites.length > 0 ? cites.map(({ id }) => id) : undefined,
      suggestion: shown,
      edit: shown && edit,
    });
  }

  noteAction(url: string): void {
    (this.#actions ??= []).push(this.#mask.text(url));
  }

  verdict(): Verdict {
    return {
      findings: Array.from(this.#byCode.values(), ({ finding }) => finding),
      ignored: this.#ignoredCodes.size,
      errors: Array.from(this.errors.values(), (cause) => maskedCause(cause, this.#mask)),
      actions: this.#actions,
    };
  }
}
