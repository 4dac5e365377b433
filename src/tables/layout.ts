import type { Hint } from '../messages/hints.js';
import type { PlannedStatus } from './plans/status.js';

export type Cell = string | number;

/** A record of a list, an export or a log. */
export interface Row {
  /** The 1-based line on which the record starts. */
  line: number;
  /** The record as it was given. */
  cells: Cell[];
  url: string;
  /** The new URL, if the row is part of a redirect plan. */
  target?: string;
  /** What the old URL is to answer, if a redirect plan says so. */
  status?: PlannedStatus;
  weight: number;
  /** Whether a logged request failed or was not a GET, and so may have come from a scanner. */
  isStray?: boolean;
  /** Why the record cannot be used, if it cannot. */
  fault?: string;
}

/** What a reader found out about its file. It is complete once the rows are read. */
export interface ListLayout {
  kind: 'list' | 'table' | 'log';
  header: string[];
  delimiter?: string;
  column?: string;
  targetColumn?: string;
  statusColumn?: string;
  metric?: string;
  /** Whether the program that wrote the file decoded its paths. If so, their syntax says nothing about the site. */
  isDecoded: boolean;
  notices: Hint[];
}
