import type { KnownPage } from '../../matching/features.js';
import { sureMatches } from '../../matching/sure-matches.js';
import { Fingerprints } from '../../report/fingerprint.js';
import type { PageChange, ReportView } from '../../report/schema.js';
import { pagesOfReport, SitePages, type SitePage } from './site-pages.js';

type EarlierPage = Pick<SitePage, 'url' | 'title' | 'content_hash' | 'has_content' | 'noindex'>;

function asKnownPage({ url, title, content_hash }: EarlierPage): KnownPage {
  return { url, title, contentHash: content_hash };
}

function changeOf(
  before: EarlierPage,
  now: SitePage | undefined,
  site: SitePages,
): PageChange['change'] | undefined {
  if (!now || now.outcome === 'failed') return 'not_reached';
  if (site.leadsNowhere(now)) return 'gone';
  if (now.outcome === 'redirected') return 'redirected';
  return now.noindex && !before.noindex ? 'noindex' : undefined;
}

/** The pages of an earlier report. */
export class EarlierPages {
  readonly #indexable: Map<string, EarlierPage>;
  readonly #existing = new Set<string>();
  /** The pages that were missing in the earlier report too, and the pages that they moved to. */
  readonly #stillMissing = new Set<string>();
  readonly #successors = new Set<string>();
  readonly #isComplete: boolean;
  readonly #hadTraps: boolean;

  constructor(report: ReportView) {
    const fingerprints = new Fingerprints(report.run.site, report.hasTrait);
    const pages = new SitePages(pagesOfReport(report.pages), fingerprints);
    this.#indexable = new Map(pages.indexable());
    this.#hadTraps = Boolean(report.summary.left_out_of_traps);
    this.#isComplete = report.run.complete;
    for (const [name, { outcome }] of pages.byName)
      if (outcome !== 'missing' && outcome !== 'redirected') this.#existing.add(name);
    // A page that moved is remembered until it gets a redirect, and one that gave no answer until it gives one.
    for (const page of report.baseline?.page_changes ?? []) {
      if (page.change !== 'not_reached' && (page.change !== 'gone' || page.to === undefined)) continue;
      this.#indexable.set(fingerprints.stable(page.url), page);
      this.#stillMissing.add(fingerprints.stable(page.url));
      if (page.to !== undefined) this.#successors.add(fingerprints.stable(page.to));
    }
  }

  /** Returns the pages to request if no link leads to them: the URL that each had, by its stable URL. */
  toRequest(): Map<string, string> {
    const wanted = [...this.#indexable].filter(([, page]) => !this.#mayBeInTrap(page));
    return new Map(wanted.map(([name, { url }]) => [name, url]));
  }

  /** If such pages were requested, each run would go further into the trap than the one before. */
  #mayBeInTrap({ has_content }: EarlierPage): boolean {
    return this.#hadTraps && has_content === false;
  }

  /** Lists what became of the pages, and the new ones. With `withUnreached`, that includes pages that `now` lacks. */
  changesIn(now: SitePages, withUnreached: boolean): PageChange[] {
    const changes: PageChange[] = [];
    for (const [name, before] of this.#indexable) {
      const page = now.byName.get(name);
      const isStillMissing = this.#stillMissing.has(name);
      const change = changeOf(before, isStillMissing && page?.outcome === 'skipped' ? undefined : page, now);
      const { title, content_hash } = before;
      if (change && (page ?? (isStillMissing || (withUnreached && !this.#mayBeInTrap(before)))))
        changes.push({
          change,
          url: (page ?? before).url,
          title,
          content_hash,
          status: page?.status,
          to: change === 'redirected' ? page?.location : undefined,
        });
    }
    const live = now.indexable();
    const lost = changes.filter(({ change }) => change === 'gone' || change === 'not_reached');
    const matches = sureMatches(lost.map(asKnownPage), () =>
      live.map(([name, page]) => ({
        ...asKnownPage(page),
        wasThere: this.#existing.has(name) && !this.#successors.has(name),
      })),
    );
    for (const change of lost)
      [change.to, change.reason] = [matches.get(change.url)?.url, matches.get(change.url)?.reason];
    const added = this.#isComplete ? live.filter(([name]) => !this.#existing.has(name)) : [];
    return changes.concat(added.map(([, { url, title }]) => ({ change: 'added', url, title })));
  }
}
