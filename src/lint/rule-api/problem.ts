import type { Values } from '../../messages/template.js';
import type { Slot } from '../links/found-link.js';
import type { Place } from '../links/place.js';
import type { Suggestion } from '../schema.js';
import type { DoubtfulAlternate } from '../search/facts.js';
import type { Destination } from '../target.js';

export type Fix = Pick<Suggestion, 'url' | 'safety'>;

/** What a rule reports: a code, a span and values, never a sentence. */
export interface Problem<Code extends string = string> {
  code: Code;
  /** The offending part of `link.url`. Leave out `start` and `end` when the problem is the URL as a whole. */
  start?: number;
  end?: number;
  /** The problem is the whitespace around the URL. */
  inPadding?: boolean;
  /** The values that fill in the code's templates. */
  values?: Values;
  /** The URL with every instance of this problem mended. Leave it out if there is no reliable fix. */
  fix?: Fix;
}

/**
 * A problem with a URL, which is reported on each link to it. Its fix is the absolute URL to link to, or only a new
 * `#fragment`.
 */
export interface DestinationProblem<Code extends string = string> extends Pick<
  Problem<Code>,
  'code' | 'values' | 'fix'
> {
  /** The problem applies only to links with this fragment, which is one of the destination's `fragments`. */
  fragment?: string;
  /** The problem applies only to links that match one of these slots. */
  slots?: Partial<Slot>[];
  /**
   * The problem applies only outside a page's header, navigation and footer, and not on a page that is `noindex` or
   * has its canonical elsewhere.
   */
  inContentOnly?: boolean;
  /** The problem applies only to links on this page. */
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

/** What `checkTarget` is told about where its link appears. */
export interface LinkContext {
  /**
   * The link is outside the header, navigation and footer, on a page that is not `noindex` and has no canonical
   * elsewhere.
   */
  isInContent: boolean;
  /** The link is in the same document that it leads to. */
  isOnTarget: boolean;
  /** The link names an https site with `http:`. */
  isOverHttp: boolean;
  /** If the link is an alternate, the facts that contradict it. */
  doubts: DoubtfulAlternate[];
}
