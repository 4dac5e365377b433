import type { Suggestion } from '../schema.js';
import type { Slot } from '../links/found-link.js';
import type { Place } from '../links/place.js';
import type { DoubtfulAlternate } from '../search/facts.js';
import type { Destination } from '../target.js';
import type { Values } from '../../messages/template.js';

export type Fix = Pick<Suggestion, 'url' | 'safety'>;

/** What a rule reports: a code, a span and values, never a sentence. */
export interface Problem<Code extends string = string> {
  code: Code;
  /** The offending part of `link.url`. Leave both out when the URL as a whole is at fault. */
  start?: number;
  end?: number;
  /** The fault is the whitespace around the URL. */
  inPadding?: boolean;
  /** For the code's templates. */
  values?: Values;
  /** The URL with every instance of this fault mended. Leave it out where there is no honest fix. */
  fix?: Fix;
}

/** What a rule says of a URL, and so of each link to it. Its fix is the absolute URL to link to, or only a new `#fragment`. */
export interface DestinationProblem<Code extends string = string> extends Pick<
  Problem<Code>,
  'code' | 'values' | 'fix'
> {
  /** It holds only for the links with this one of the destination's `fragments`. */
  fragment?: string;
  /** It holds only for the links that match one of these. */
  slots?: Partial<Slot>[];
  /** It holds only outside a page's header, navigation and footer, and not on a page that is `noindex` or canonical elsewhere. */
  inContentOnly?: boolean;
  /** It holds only on this page. */
  page?: string;
}

/** A rule's problem with a destination, or the message with which it threw. */
export interface DestinationResult {
  rule: string;
  problem?: DestinationProblem;
  error?: string;
}

/** What the rules said about one URL. */
export interface TargetChecks {
  results: DestinationResult[];
  /** The ids of the rules that judge each link to it, with `checkTarget`. */
  watchers: string[];
}

/** A link whose destination has a problem, or is watched by some rules. */
export interface LinkToTarget {
  place: Place;
  results: DestinationResult[];
  watched?: { target: Destination; watchers: string[] };
}

/** What `checkTarget` learns of where its link stands. */
export interface LinkContext {
  /** It is outside the header, navigation and footer, on a page that is neither `noindex` nor canonical elsewhere. */
  isInContent: boolean;
  /** It stands in the document that it leads to. */
  isOnTarget: boolean;
  /** It names an https site with `http:`. */
  isOverHttp: boolean;
  /** For an alternate: what speaks against it. */
  doubts: DoubtfulAlternate[];
}
