import { offsetAt } from '../../excerpt.js';
import { withoutStandIn } from '../../uri/site.js';
import type { Findings } from '../findings.js';
import { placeOf, type FoundLink, type Position, type Setting } from '../links/found-link.js';
import { Link, type PageContext } from '../links/link.js';
import type { Place } from '../links/place.js';
import type { Profile } from '../rule-api/rule-set.js';
import { allOf } from '../rule-api/rule.js';
import { rate, threw } from '../run-rules.js';
import { Signal, type SignalDocument } from './signals.js';

/** A page's own address, as the place of a finding. */
const ADDRESS: Setting = { element: 'page', attribute: 'address', role: 'reference', carrier: 'address' };

export function addressOf(page: PageContext): Place {
  return placeOf(ADDRESS, withoutStandIn(page.url), { line: null, column: null });
}

/** Runs the rules that weigh a document's signals against each other. */
export function lintDocument(
  document: SignalDocument,
  page: PageContext,
  profile: Profile,
  findings: Findings,
  locate: (link: FoundLink, offset: number) => Position,
): void {
  for (const { rule, options } of profile.rules.checkDocument) {
    try {
      for (const { signal, ...problem } of allOf(rule.checkDocument?.(document, options))) {
        const found = signal && Signal.linkOf(signal);
        const place = found
          ? placeOf(found, signal.url, locate(found, offsetAt(found.written, problem.start ?? 0)))
          : addressOf(page);
        const rated = rate(problem, rule, new Link(place.url, place, page), profile);
        findings.add(rated, place, found ? page.resolve(place.url, place)?.href : page.url, undefined);
      }
    } catch (error) {
      findings.errors.set(rule.id, threw(rule.id, error));
    }
  }
}
