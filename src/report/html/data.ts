import type { RedirectRow, Unverified, VariantGroup } from '../../analysis/schema.js';
import type { Position } from '../../lint/links/found-link.js';
import type { Place } from '../../lint/links/place.js';
import type { Citation, Occurrence } from '../../lint/schema.js';
import type { Conclusion } from '../conclusion.js';
import type { Job, JobProblem, Version } from '../issues/link-issue.js';
import type { SharedCause } from '../issues/root-causes.js';
import type { Page, ReportHead } from '../schema.js';

// What the HTML report embeds. The server and the browser render from this alone.

export interface DataProblem extends Pick<JobProblem, 'code' | 'severity' | 'span' | 'note' | 'values'> {
  /** Indexes into `texts`. */
  reason?: number;
  fix: number;
  citations: string[];
}

export interface DataVersion extends Pick<Version, 'audience'> {
  link: Omit<Place, keyof Position | 'role'> & Pick<Occurrence, 'written_in'>;
  problems: DataProblem[];
}

export interface DataJob extends Pick<Job, 'id' | 'severity' | 'suggestion' | 'occurrences' | 'ownTraffic'> {
  /** `new`, `known` or `new check`; empty without a baseline. */
  mark: string;
  /** An index into `causes`. */
  cause: number;
  versions: DataVersion[];
  /** Four numbers to a place: an index into `pages`, the line, the column (0 for none), and an index into `versions`. */
  places: number[];
}

export interface Data extends ReportHead, Conclusion {
  /** For a job that shares its cause with no other, null. */
  causes: (Pick<SharedCause, 'title' | 'fix'> | null)[];
  /** In the order of their causes. */
  jobs: DataJob[];
  pages: Page[];
  unverified: Unverified[];
  redirects: RedirectRow[];
  groups: VariantGroup[];
  texts: string[];
  citations: Record<string, Citation>;
  /** What only the JSON report lists. */
  leftOut: { jobs: number; occurrences: number; pages: number; unchecked: number; groups: number };
}
