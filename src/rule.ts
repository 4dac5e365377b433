// `hreflint/rule`: all that a rule needs, built-in or not.
import { PASSAGES, SOURCES } from '../rules/citations.js';
import type { ConditionalCitation } from './lint/rule.js';

export { decodeHTMLAttribute as decodeEntities } from 'entities/decode';
export { distance } from 'fastest-levenshtein';
export { defineRule, find, madeAbsolute, review, safe } from './lint/rule.js';
export type { Rule } from './lint/rule.js';
export type { DestinationProblem, Fix, Problem } from './model/problem.js';
export type { Link } from './lint/link.js';
export { testRule } from './lint/tester.js';
export type { Destination, DocumentFacts, SiteFacts, TargetFacts } from './model/target.js';
export { permanentAddress } from './model/target.js';
export { CAPITAL, describeCharacter } from './uri/characters.js';
export { undoMojibake } from './uri/mojibake.js';
export { isNamedIn, parametersOf, TRACKING_PARAMETERS, withoutParameters } from './uri/parameters.js';
export {
  decodeLeniently,
  decodeUnreserved,
  encodeNonAscii,
  escapeRuns,
  percentEncode,
  uppercaseHex,
} from './uri/percent.js';
export { isLoopback } from './uri/resolve.js';
export { invalidCharacters, STRAY_PERCENT } from './uri/scan.js';
export { repeatedRun } from './uri/segments.js';
export { hasNeedlessPort, removeDotSegments, split } from './uri/split.js';

/** A quotation from the knowledge base. With `when`, it shows only on findings that it bears on. */
export function cite(id: keyof typeof PASSAGES, when?: ConditionalCitation['when']): ConditionalCitation {
  const passage = PASSAGES[id];
  return { id, ...passage, ...SOURCES[passage.source], when };
}
