import type { Severity } from '../../lint/rules/severity.js';
import type { Citation, Occurrence, Suggestion } from '../../lint/schema.js';
import type { Finding } from '../schema.js';

export interface IssueProblem
  extends Pick<Finding, 'code' | 'severity' | 'fix'>, Pick<Occurrence, 'span' | 'note' | 'values'> {
  /** A template, whose `{url}` is the page. None where an old report has only another URL's. */
  reason?: string;
  /** Those that bear on this URL. */
  citations: Citation[];
}

/** Who probably has to change it: whoever edits the page, or whoever keeps the template. */
export type Audience = 'content' | 'template';

/** A job's link with the words, the spelling and the reasons that it has at some of its places. */
export interface Variation {
  link: Occurrence;
  /** The gravest first. */
  problems: IssueProblem[];
  audience: Audience;
}

export interface Location
  extends Pick<Finding, 'page' | 'file'>, Pick<Occurrence, 'line' | 'column' | 'written_in'> {}

export interface IssuePlace extends Location, Pick<Finding, 'traffic'> {
  variation: Variation;
}

/** One distinct link to change, with all that is wrong with it and every page that holds it. `link` and `problems` are those of its first place. */
export interface LinkIssue extends Pick<Variation, 'link' | 'problems'> {
  /** The same in each rendering of one report. */
  id: string;
  severity: Severity;
  suggestion?: Suggestion;
  pages: number;
  /** That of its pages, with `ownTraffic`. */
  traffic?: number;
  /** That of a dead URL itself. */
  ownTraffic?: number;
  occurrences: number;
  /** The first places; `occurrences` says how many there are. */
  places: IssuePlace[];
}

/** The codes of a job, which jobs of one kind share. */
export function kindOf({ problems }: LinkIssue): string {
  return problems.map(({ code }) => code).join();
}

export function pageOf({ file, page }: Pick<Location, 'file' | 'page'>): string {
  return file ?? page;
}
