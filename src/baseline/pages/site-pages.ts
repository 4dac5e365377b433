import { softMissingIn } from '../../analysis/soft-404.js';
import { hasOtherCanonical, textHashOf } from '../../document/answer.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { Fingerprints } from '../../report/fingerprint.js';
import type { Page } from '../../report/schema.js';
import { pageAddressOf, type ResolvedUrl } from '../../uri/resolve.js';
import { withoutStandIn } from '../../uri/site.js';

/** What a comparison needs to know of a page. A report and a site graph both give it. */
export type SitePage = Pick<
  Page,
  | 'url'
  | 'outcome'
  | 'status'
  | 'title'
  | 'location'
  | 'noindex'
  | 'content_hash'
  | 'has_content'
  | 'copy_of'
  | 'traffic'
> & {
  /** The page names another as its canonical, or is a login form. */
  isSecondary: boolean;
};

const MOST_HOPS = 10;
/** If several URLs have one name, the outcome that is last in this list stands for them. */
const OUTCOMES: Page['outcome'][] = ['missing', 'skipped', 'failed', 'redirected', 'checked'];

export function* pagesOfReport(pages: Iterable<Page>): Generator<SitePage> {
  for (const { url, kind, file, outcome, status, title, location, noindex, ...rest } of pages) {
    if (kind !== 'html') continue;
    const { canonical, copy_of, resembles, content_hash, has_content, traffic, soft_404 } = rest;
    const namesOther = hasOtherCanonical(url, { outcome, canonical: canonical as ResolvedUrl | undefined });
    yield {
      ...{ status, title, location, noindex, content_hash, has_content, copy_of, traffic },
      outcome: soft_404 ? 'missing' : outcome,
      url: pageAddressOf({ url, file }),
      isSecondary: namesOther || resembles === 'login',
    };
  }
}

export function* pagesOfGraph(graph: SiteGraph, startUrls?: string[]): Generator<SitePage> {
  const isSoftMissing = softMissingIn(graph, startUrls);
  for (const entry of graph.entries()) {
    const { url, file, expect, answer } = entry;
    if (!answer || answer.outcome === 'present' || (answer.kind ?? 'html') !== 'html') continue;
    if (answer.outcome === 'missing' && expect !== 'page') continue;
    const { outcome, status, title, noindex, refreshesTo, location = refreshesTo } = answer;
    yield {
      ...{ status, title, location, noindex },
      url: pageAddressOf({ url, file }),
      outcome: refreshesTo ? 'redirected' : isSoftMissing(entry, entry) ? 'missing' : outcome,
      content_hash: textHashOf(answer),
      isSecondary: answer.signal === 'login' || hasOtherCanonical(url, answer),
      copy_of: answer.repeats,
    };
  }
}

/** The pages of one run, by their stable URL, which is the same on staging and in production. */
export class SitePages {
  readonly byName = new Map<string, SitePage>();
  readonly #fingerprints: Fingerprints;
  readonly #isAllNoindex: boolean;

  constructor(pages: Iterable<SitePage>, fingerprints: Fingerprints) {
    this.#fingerprints = fingerprints;
    for (const page of pages) {
      const name = fingerprints.stable(withoutStandIn(page.url));
      const other = this.byName.get(name);
      if (!other || OUTCOMES.indexOf(page.outcome) > OUTCOMES.indexOf(other.outcome))
        this.byName.set(name, page);
    }
    this.#isAllNoindex = [...this.byName.values()].every(
      ({ outcome, noindex }) => outcome !== 'checked' || noindex,
    );
  }

  /** A staging site may be `noindex` as a whole. Its pages then count as they would in production. */
  isIndexable({ outcome, noindex, isSecondary, copy_of, title, content_hash }: SitePage): boolean {
    // A crawl also takes a page for a copy if it differs only in numbers, or in the words of its own URL.
    const original = copy_of === undefined ? undefined : this.byName.get(this.#fingerprints.stable(copy_of));
    const isCopy =
      original !== undefined && original.title === title && original.content_hash === content_hash;
    return outcome === 'checked' && !isSecondary && !isCopy && (!noindex || this.#isAllNoindex);
  }

  /** Whether a page is missing, or redirects to one that is. */
  leadsNowhere(page: SitePage | undefined, hops = 0): boolean {
    if (page?.outcome !== 'redirected' || hops > MOST_HOPS) return page?.outcome === 'missing';
    return this.leadsNowhere(this.byName.get(this.#fingerprints.stable(page.location ?? '')), hops + 1);
  }

  indexable(): [name: string, SitePage][] {
    return [...this.byName].filter(([, page]) => this.isIndexable(page));
  }
}
