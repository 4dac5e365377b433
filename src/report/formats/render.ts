import type { ReportView } from '../schema.js';

export interface Display {
  /** Only a terminal gets colours. */
  color?: boolean;
  /** Whether to list every link issue, including advice. */
  verbose?: boolean;
}

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A format renders from the report alone. */
export type Render = (report: ReportView, display: Display) => Chunks;
