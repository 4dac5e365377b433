import type { RedirectRow, VariantGroup } from '../../analysis/schema.js';
import type { Position } from '../../lint/links/found-link.js';
import type { Place } from '../../lint/links/place.js';
import type { Severity } from '../../lint/rule-api/severity.js';
import type { Citation, Occurrence } from '../../lint/schema.js';
import type { Conclusion } from '../conclusion.js';
import type { IssueProblem, LinkIssue, Variation } from '../issues/link-issue.js';
import type { RootCause } from '../issues/root-causes.js';
import type { Page, ReportHead } from '../schema.js';
import type { UncheckedOutcome } from '../unchecked.js';

// These types describe the data that the HTML report embeds. Both Node and the browser render from this data alone.

export interface DataProblem extends Pick<IssueProblem, 'code' | 'severity' | 'span' | 'note' | 'values'> {
  /** `reason`, `fix` and `forEditors` are indexes into `texts`. */
  reason?: number;
  fix: number;
  forEditors: number;
  citations: string[];
}

export interface DataVariation extends Pick<Variation, 'audience'> {
  link: Omit<Place, keyof Position | 'role'> & Pick<Occurrence, 'written_in'> & { resolved?: string };
  isDeadRow?: boolean;
  /** What to do, and how the suggestion differs if it looks like the URL. Both are indexes into `texts`. */
  todo: number;
  difference?: number;
  topics: string[];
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

export interface DataPage extends Pick<
  Page,
  | 'url'
  | 'file'
  | 'kind'
  | 'outcome'
  | 'status'
  | 'title'
  | 'location'
  | 'soft_404'
  | 'depth'
  | 'inlinks'
  | 'noindex'
  | 'in_sitemap'
  | 'score'
  | 'traffic'
> {
  /** It is empty if the page names itself. */
  canonical?: string;
  counts?: [urls: number, nonAsciiCharacters: number];
  /** Some of the pages that link to it, as indexes into `pages`. */
  sources?: number[];
}

export function nameOf({ file, url }: Pick<Page, 'file' | 'url'>): string {
  return file ?? url;
}

export interface GapItem {
  url: string;
  cause: string;
  linkedFrom?: string;
}

/** All that was not checked for one reason. `items` holds as many of them as fit. */
export interface Gap {
  outcome: UncheckedOutcome;
  title: string;
  remedy: string;
  total: number;
  items: GapItem[];
}

export interface Data extends ReportHead, Conclusion {
  /** The root causes. An item is null if the root cause has only one link issue. `fix` is set if the evidence has its own. */
  causes: ((Pick<RootCause, 'title' | 'evidence'> & { fix?: string }) | null)[];
  /** The link issues, in the order of their root causes. */
  issues: DataIssue[];
  linksBySeverity: Record<Severity, number>;
  pages: DataPage[];
  gaps: Gap[];
  redirects: (RedirectRow & { todo: string })[];
  groups: VariantGroup[];
  texts: string[];
  citations: Record<string, Citation>;
  /** Counts of the items that did not fit in this file, which only the JSON report lists. */
  leftOut: {
    issues: number;
    occurrences: number;
    pages: number;
    groups: number;
    pageChanges: number;
  };
}
