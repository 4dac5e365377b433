import type { Occurrence } from '../lint/schema.js';
import type { Fingerprints } from '../report/fingerprint.js';
import type { BaselineEntry } from '../report/schema.js';
import { split } from '../uri/split.js';

/** The pages kept per entry: enough to tell "fixed" from "not checked", and few enough to keep diffs small. */
export const PAGES_KEPT = 3;

/** One code on one URL, wherever this run found it. */
export interface FaultyUrl extends BaselineEntry {
  /** The real, unmasked address of the first page that contains the URL. */
  firstPage: string;
  /** The component that holds the offending characters, if it is one of these two. */
  component?: 'path' | 'query';
}

function componentOf({ url, span }: Occurrence): FaultyUrl['component'] {
  const { pathStart, path, query = '' } = split(url);
  if (!span || span[0] < pathStart) return undefined;
  const pathEnd = pathStart + path.length;
  if (span[1] <= pathEnd) return 'path';
  return span[1] <= pathEnd + 1 + query.length && url[pathEnd] === '?' ? 'query' : undefined;
}

export function keyOf(code: string, url: string): string {
  return `${code} ${url}`;
}

/** Gathers the findings of many pages by code and URL. */
export class FaultyUrls {
  readonly byKey = new Map<string, FaultyUrl>();
  readonly #fingerprints: Fingerprints;

  constructor(fingerprints: Fingerprints) {
    this.#fingerprints = fingerprints;
  }

  addPage(firstPage: string, findings: { code: string; occurrences: Occurrence[] }[]): void {
    if (findings.length === 0) return;
    const page = this.#fingerprints.stable(firstPage);
    for (const [{ code }, occurrence, url, inBuild] of this.#fingerprints.of(findings)) {
      const key = keyOf(code, inBuild);
      const pages = this.byKey.get(key)?.pages;
      if (!pages)
        this.byKey.set(key, { code, url, pages: [page], firstPage, component: componentOf(occurrence) });
      else if (pages.length < PAGES_KEPT && !pages.includes(page)) pages.push(page);
    }
  }
}
