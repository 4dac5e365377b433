import type { Occurrence } from '../lint/schema.js';
import { PAGES_KEPT } from '../report/changes.js';
import type { Fingerprints } from '../report/fingerprint.js';
import type { BaselineEntry } from '../report/schema.js';
import { withoutSteps } from '../uri/resolve.js';
import { split } from '../uri/split.js';

const OTHER_PAGES_KEPT = 200;

/** One code on one URL, wherever this run found it. */
export interface FaultyUrl extends BaselineEntry {
  /** The real, unmasked address of the first page that contains the URL. */
  firstPage: string;
  /** The component that holds the offending characters, if it is one of these two. */
  component?: 'path' | 'query';
  lastPage: string;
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
  readonly #countsPages: boolean;

  constructor(fingerprints: Fingerprints, { countsPages = false } = {}) {
    this.#countsPages = countsPages;
    this.#fingerprints = fingerprints;
  }

  addPage(firstPage: string, findings: { code: string; occurrences: Occurrence[] }[]): void {
    if (findings.length === 0) return;
    const page = this.#fingerprints.stable(firstPage);
    for (const [{ code }, occurrence, url, inBuild] of this.#fingerprints.of(findings)) {
      const key = keyOf(code, inBuild);
      const known = this.byKey.get(key);
      if (known) this.#addTo(known, page);
      else {
        const [written, component] = [this.#writtenOf(occurrence, url), componentOf(occurrence)];
        this.byKey.set(key, { code, url, pages: [page], written, firstPage, lastPage: page, component });
      }
    }
  }

  /** Resolving a URL mends some faults, such as a space. A report of what was fixed must still be able to show them. */
  #writtenOf({ url, span, carrier }: Occurrence, stable: string): string | undefined {
    if (!span || carrier === 'address') return undefined;
    const written = this.#fingerprints.written(url);
    return stable.endsWith(withoutSteps(written)) ? undefined : written;
  }

  #addTo(faulty: FaultyUrl, page: string): void {
    if (faulty.lastPage === page || faulty.pages.includes(page)) return;
    faulty.lastPage = page;
    if (faulty.pages.length < PAGES_KEPT) faulty.pages.push(page);
    else if (this.#countsPages) {
      faulty.page_count = (faulty.page_count ?? PAGES_KEPT) + 1;
      if ((faulty.other_pages ??= []).length < OTHER_PAGES_KEPT) faulty.other_pages.push(page);
    }
  }
}
