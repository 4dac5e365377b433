import type { RedirectRow, Unverified, VariantGroup } from '../../analysis/schema.js';
import type { Position } from '../../lint/links/found-link.js';
import type { Place } from '../../lint/links/place.js';
import type { Severity } from '../../lint/rule-api/severity.js';
import type { Citation, Occurrence } from '../../lint/schema.js';
import type { Conclusion } from '../conclusion.js';
import type { IssueProblem, LinkIssue, Variation } from '../issues/link-issue.js';
import type { RootCause } from '../issues/root-causes.js';
import type { Page, ReportHead } from '../schema.js';

// These types describe the data that the HTML report embeds. Both Node and the browser render from this data alone.

export interface DataProblem extends Pick<IssueProblem, 'code' | 'severity' | 'span' | 'note' | 'values'> {
  /** `reason` and `fix` are indexes into `texts`. */
  reason?: number;
  fix: number;
  citations: string[];
}

export interface DataVariation extends Pick<Variation, 'audience'> {
  link: Omit<Place, keyof Position | 'role'> & Pick<Occurrence, 'written_in'>;
  problems: DataProblem[];
}

export interface DataIssue extends Pick<
  LinkIssue,
  'id' | 'severity' | 'suggestion' | 'occurrences' | 'ownTraffic'
> {
  /** `new`, `known` or `new check`; empty without a baseline. */
  mark: string;
  /** An index into `causes`. */
  cause: number;
  variations: DataVariation[];
  /**
   * Each place is four numbers: an index into `pages`, the line, the column (0 for none), and an index into
   * `variations`.
   */
  places: number[];
}

export interface Data extends ReportHead, Conclusion {
  /** The root causes. An item is null if the root cause has only one link issue. */
  causes: (Pick<RootCause, 'title' | 'fix'> | null)[];
  /** The link issues, in the order of their root causes. */
  issues: DataIssue[];
  linksBySeverity: Record<Severity, number>;
  pages: Page[];
  unverified: Unverified[];
  redirects: RedirectRow[];
  groups: VariantGroup[];
  texts: string[];
  citations: Record<string, Citation>;
  /** Counts of the items that did not fit in this file, which only the JSON report lists. */
  leftOut: {
    issues: number;
    occurrences: number;
    pages: number;
    unchecked: number;
    groups: number;
    pageChanges: number;
  };
}
