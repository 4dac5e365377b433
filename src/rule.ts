// This module is `hreflint/rule`. It exports everything that a built-in rule or a plugin's rule needs.
import { PASSAGES, SOURCES } from '../rules/citations.js';
import type { ConditionalCitation } from './lint/rule-api/rule.js';

export { decodeHTMLAttribute as decodeEntities } from 'entities/decode';
export type { Link } from './lint/links/link.js';
export { defineRule, find, madeAbsolute, review, safe } from './lint/rule-api/rule.js';
export type { Rule } from './lint/rule-api/rule.js';
export type { Cluster, DocumentProblem, Signal, SignalDocument } from './lint/search/signals.js';
export { testRule } from './lint/rule-api/tester.js';
export { describeUnsuitability, isUnsuitable, unsuitableAs } from './lint/search/unsuitable.js';
export { isPermanent, isPermanentHop, isRefresh } from './lint/target.js';
export { isHreflangCode, meantHreflangCode } from './lint/search/languages.js';
export type { DestinationProblem, Fix, LinkContext, Problem } from './lint/rule-api/problem.js';
export type { PageFacts, Unsuitability } from './lint/search/facts.js';
export { permanentAddress } from './lint/target.js';
export type { Destination, DocumentFacts, SiteFacts, TargetFacts } from './lint/target.js';
export { distance } from './messages/nearest.js';
export { CAPITAL, describeCharacter } from './uri/characters.js';
export { GENERATED } from './uri/generated.js';
export { vitepressSlug } from './uri/heading-slug.js';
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
export { isLoopback, pathAndQuery, pathOf } from './uri/resolve.js';
export { returnsTo } from './uri/return-link.js';
export { invalidCharacters, STRAY_PERCENT } from './uri/scan.js';
export { repeatedRun } from './uri/segments.js';
export { hasNeedlessPort, removeDotSegments, split } from './uri/split.js';

/**
 * Returns a quotation from the knowledge base. With `when`, it is shown only on findings for which `when` returns true.
 */
export function cite(id: keyof typeof PASSAGES, when?: ConditionalCitation['when']): ConditionalCitation {
  const passage = PASSAGES[id];
  return { id, ...passage, ...SOURCES[passage.source], when };
}
