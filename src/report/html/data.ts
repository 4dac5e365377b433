import type { RedirectRow, Unverified, VariantGroup } from '../../analysis/schema.js';
import type { Position } from '../../lint/links/found-link.js';
import type { Place } from '../../lint/links/place.js';
import type { Citation, Occurrence } from '../../lint/schema.js';
import type { Conclusion } from '../conclusion.js';
import type { IssueProblem, LinkIssue, Variation } from '../issues/link-issue.js';
import type { RootCause } from '../issues/root-causes.js';
import type { Page, ReportHead } from '../schema.js';

// What the HTML report embeds. The server and the browser render from this alone.

export interface DataProblem extends Pick<IssueProblem, 'code' | 'severity' | 'span' | 'note' | 'values'> {
  /** Indexes into `texts`. */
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
  /** Four numbers to a place: an index into `pages`, the line, the column (0 for none), and an index into `versions`. */
  places: number[];
}

export interface Data extends ReportHead, Conclusion {
  /** For a job that shares its cause with no other, null. */
  causes: (Pick<RootCause, 'title' | 'fix'> | null)[];
  /** In the order of their causes. */
  issues: DataIssue[];
  pages: Page[];
  unverified: Unverified[];
  redirects: RedirectRow[];
  groups: VariantGroup[];
  texts: string[];
  citations: Record<string, Citation>;
  /** What only the JSON report lists. */
  leftOut: { issues: number; occurrences: number; pages: number; unchecked: number; groups: number };
}
