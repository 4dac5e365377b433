import type { Hint } from '../messages/hints.js';

export type Cell = string | number;

/** A record of a list, an export or a log. */
export interface Row {
  /** 1-based: where the record starts. */
  line: number;
  /** The record as it was given. */
  cells: Cell[];
  url: string;
  /** In a redirect plan: the new URL. */
  target?: string;
  weight: number;
  /** In a log: the request failed, or was no GET, so it may be a scanner's. */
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
  metric?: string;
  /** The source has decoded its paths, so their syntax says nothing about the site. */
  isDecoded: boolean;
  notices: Hint[];
}
