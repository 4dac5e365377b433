import type { Severity } from '../../lint/rule-api/severity.js';
import type { Citation, Occurrence, Suggestion } from '../../lint/schema.js';
import type { Finding } from '../schema.js';

export interface IssueProblem
  extends Pick<Finding, 'code' | 'severity' | 'fix'>, Pick<Occurrence, 'span' | 'note' | 'values'> {
  /** A template in which `{url}` is the page. It is undefined if an old report has only the reason for another URL. */
  reason?: string;
  /** What someone who only edits pages can do about it. */
  forEditors: string;
  /** The citations that apply to this URL. */
  citations: Citation[];
}

/** Who probably has to change a link: whoever edits the page, or whoever maintains the template. */
export type Audience = 'content' | 'template';

/** A link issue's link with the text, spelling and problems that it has at some of its occurrences. */
export interface Variation {
  link: Occurrence;
  /** The problems. The first is the one that explains the others, or else the most severe. */
  problems: IssueProblem[];
  audience: Audience;
}

export interface Location
  extends Pick<Finding, 'page' | 'file'>, Pick<Occurrence, 'line' | 'column' | 'written_in'> {}

export interface IssuePlace extends Location, Pick<Finding, 'traffic'> {
  variation: Variation;
}

/**
 * One distinct link to change, with everything that is wrong with it and every page that contains it. `link` and
 * `problems` come from its first occurrence.
 */
export interface LinkIssue extends Pick<Variation, 'link' | 'problems'> {
  /** The id is the same in every rendering of one report. */
  id: string;
  severity: Severity;
  suggestion?: Suggestion;
  pages: number;
  /** The traffic of the issue's pages, plus `ownTraffic`. */
  traffic?: number;
  /** The traffic of the URL itself, if the URL is dead. */
  ownTraffic?: number;
  occurrences: number;
  /** The places of the first occurrences only. `occurrences` is the full count. */
  places: IssuePlace[];
}

/** Returns a link issue's codes as one string. Link issues with the same codes are of the same kind. */
export function kindOf({ problems }: LinkIssue): string {
  return problems.map(({ code }) => code).join();
}

export function variationsOf({ places }: Pick<LinkIssue, 'places'>): Variation[] {
  return [...new Set(places.map(({ variation }) => variation))];
}

export function pageOf({ file, page }: Pick<Location, 'file' | 'page'>): string {
  return file ?? page;
}
