import type { Slot } from './link.js';
import type { Place } from './place.js';
import type { Suggestion } from './report.js';
import type { Role } from './slots.js';
import type { TargetFacts } from './target.js';
import type { Values } from './template.js';
import type { RulesVersion } from './versions.js';

export type Fix = Pick<Suggestion, 'url' | 'safety'>;

/** What a rule reports: a code, a span and values, never a sentence. */
export interface Problem<Code extends string = string> {
  code: Code;
  /** The offending part of `link.url`. Leave both out when the URL as a whole is at fault. */
  start?: number;
  end?: number;
  /** The fault is the whitespace around the URL. */
  inPadding?: boolean;
  /** For a built-in code that has come to find more: the version that first reports this. */
  since?: RulesVersion;
  /** For the code's templates. */
  values?: Values;
  /** The URL with every instance of this fault mended. Leave it out where there is no honest fix. */
  fix?: Fix;
}

/** What a rule says of a URL, and so of each link to it. Its fix is the absolute URL to link to, or only a new `#fragment`, or only `https:`. */
export interface DestinationProblem<Code extends string = string> extends Pick<
  Problem<Code>,
  'code' | 'values' | 'fix' | 'since'
> {
  /** It holds only for the links with this one of the destination's `fragments`. */
  fragment?: string;
  /** It holds only for the links that match one of these. */
  slots?: Partial<Slot>[];
  /** It holds only outside a page's header, navigation and footer, and not on a page that is `noindex` or canonical elsewhere. */
  inContentOnly?: boolean;
  /** It does not hold for a link that visitors follow and that names its host, which is seldom an oversight. */
  sparesAbsoluteLinks?: boolean;
  /** It holds only on this page. */
  page?: string;
  /** With `page`: it holds only for the link at this `line:column`. */
  position?: string;
  /** It holds on every page but this. */
  exceptPage?: string;
  /** It holds only for the links that name an https site with `http:`. */
  overHttpOnly?: boolean;
  /** What replaces some of its values on the links of a role. */
  valuesByRole?: Partial<Record<Role, Values>>;
}

/** A rule's problem with a destination, or the message with which it threw. */
export interface Objection {
  rule: string;
  problem?: DestinationProblem;
  error?: string;
}

/** A link whose destination is in trouble. */
export interface LinkToTarget {
  place: Place;
  objections: Objection[];
  /** For a URL that is missing, redirects or has other spellings. */
  facts?: TargetFacts;
}
