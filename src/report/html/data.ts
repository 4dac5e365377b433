import type { Position } from '../../model/link.js';
import type { Place } from '../../model/place.js';
import type {
  Citation,
  Occurrence,
  Page,
  RedirectRow,
  ReportHead,
  Unverified,
  VariantGroup,
} from '../../model/report.js';
import type { Job, JobProblem } from '../jobs.js';

// What the HTML report embeds. The server and the browser render from this alone.

export interface DataProblem extends Pick<JobProblem, 'code' | 'severity' | 'span' | 'note'> {
  /** Indexes into `texts`. */
  reason: number;
  fix: number;
  citations: string[];
}

export interface DataJob extends Pick<
  Job,
  'severity' | 'suggestion' | 'pages' | 'occurrences' | 'traffic' | 'audience'
> {
  link: Omit<Place, keyof Position | 'role' | 'since'> &
    Pick<Occurrence, 'baseline' | 'new_check' | 'written_in'>;
  problems: DataProblem[];
  /** Three numbers to a place: an index into `pages`, the line and the column (0 for none). */
  places: number[];
}

export interface Data extends ReportHead {
  jobs: DataJob[];
  /** Some link shows a secret. */
  showsSecret: boolean;
  pages: Page[];
  unverified: Unverified[];
  redirects: RedirectRow[];
  groups: VariantGroup[];
  looseGroups: VariantGroup[];
  texts: string[];
  citations: Record<string, Citation>;
  /** Jobs by severity, counting those that the file has no room for. */
  totals: Record<Job['severity'], number>;
  /** What only the JSON report lists. */
  leftOut: { jobs: number; occurrences: number; pages: number; unchecked: number; groups: number };
}
