import { isNonIndexable } from '../../document/answer.js';
import { isStart } from '../../graph/entry.js';
import { SEVERITIES, type Severity } from '../../lint/rule-api/severity.js';
import { increment } from '../../maps.js';
import { describeReason, type ReasonCode } from '../../messages/reasons.js';
import { compareText } from '../../strings.js';
import type { Page, Summary } from '../schema.js';
import type { ReportPage } from './report-pages.js';

/** A site with one finding among many pages must not round up to a perfect score. */
export function roundedScore(mean: number): number {
  return Math.min(Math.round(mean * 10) / 10, mean < 100 ? 99.9 : 100);
}

class Sum {
  total = 0;
  size = 0;

  add(value: number): void {
    this.total += value;
    this.size++;
  }
}

/** Collects, in one pass over the pages, the summary and the signs that a run did not see the real site. */
export class Tally {
  checked = 0;
  failed = 0;
  skipped = 0;
  failedAssets = 0;
  htmlPages = 0;
  loginPages = 0;
  denied = 0;
  /** Pages that failed twice in a way that `failing_link` reports. */
  failing = 0;
  likeMissing = 0;
  /** How many rendered pages have scripts that got no data, and the first such page. */
  starved = 0;
  firstStarved?: Page;
  /** Where the first start URL ended up. */
  landing?: ReportPage;
  firstFailure?: Page;
  /** A start URL, or the end of its redirects, that does not exist. */
  missingStart?: Page;
  /** Maps each reason to the number of URLs that have it and the first of them. */
  readonly byReason = new Map<ReasonCode, { total: number; first: Page }>();
  /** How many links could not be decoded, and the first document that has one. */
  misread = 0;
  firstMisread?: Page;
  /** At most two page titles, which is enough to tell one page from several. */
  readonly titles = new Set<string | undefined>();
  readonly namedOrigins = new Map<string, number>();
  readonly ruleErrors = new Set<string>();
  readonly #bySeverity = new Map<Severity, number>();
  readonly #byCode = new Map<string, number>();
  #urls = 0;
  #externalUrls = 0;
  #ignored = 0;
  readonly #scores = new Sum();
  /**
   * The scores of pages that are copies, are `noindex` or name another canonical URL. They count only if no other HTML
   * page was checked.
   */
  readonly #nonIndexableScores = new Sum();
  #hasOwnPage = false;
  readonly #isCrawl: boolean;

  constructor(isCrawl: boolean) {
    this.#isCrawl = isCrawl;
  }

  add(entry: ReportPage): void {
    const { stored, page, lintResult, siteResult, findings, reason, errors } = entry;
    // The list of a crawl's `--pages` or `--traffic` is not one of the site's pages.
    const isCounted = !(this.#isCrawl && page.kind === 'list');
    if (isCounted && page.outcome !== 'missing' && page.outcome !== 'redirected') this[page.outcome]++;
    const isLeftOutOfIndex =
      page.copy_of !== undefined ||
      (stored.answer !== undefined && isNonIndexable(stored.url, stored.answer));
    if (page.score !== undefined)
      (isLeftOutOfIndex ? this.#nonIndexableScores : this.#scores).add(page.score);
    this.#hasOwnPage ||= page.kind === 'html' && page.outcome === 'checked' && !isLeftOutOfIndex;
    for (const [origin, times] of Object.entries(lintResult?.namedOrigins ?? {}))
      increment(this.namedOrigins, origin, times);
    this.#urls += lintResult?.urlsChecked ?? 0;
    this.#externalUrls += lintResult?.externalUrls ?? 0;
    this.#ignored += (lintResult?.ignored ?? 0) + (siteResult?.ignored ?? 0);
    for (const { code, severity } of findings) {
      increment(this.#byCode, code);
      increment(this.#bySeverity, severity);
    }
    for (const error of errors) if (this.ruleErrors.size < 5) this.ruleErrors.add(describeReason(error));

    if (
      isStart(stored) &&
      reason?.code !== 'behind_wall' &&
      (!this.landing || stored.hops > this.landing.stored.hops)
    )
      this.landing = entry;
    if (page.outcome === 'checked' && page.kind === 'html') {
      this.htmlPages++;
      if (stored.answer?.signal === 'login') this.loginPages++;
      if (stored.answer?.isLikeMissing) this.likeMissing++;
      if (page.resembles === 'no_data' && !reason && !stored.answer?.isCallRefused && this.starved++ === 0)
        this.firstStarved = page;
      if (this.titles.size < 2) this.titles.add(page.title);
    }
    if (page.outcome === 'failed' && page.kind === 'asset') this.failedAssets++;
    else if (page.outcome === 'failed') this.firstFailure ??= page;
    if (stored.answer?.isConfirmed && page.kind !== 'asset') this.failing++;
    if (page.outcome === 'missing' && isStart(stored)) this.missingStart ??= page;
    if (page.status === 401 || page.status === 403) this.denied++;
    if (reason) {
      const { total = 0, first = page } = this.byReason.get(reason.code) ?? {};
      this.byReason.set(reason.code, { total: total + 1, first });
    }
    this.misread += lintResult?.misread ?? 0;
    if (this.misread > 0) this.firstMisread ??= page;
  }

  summary(): Summary {
    const aside = this.#hasOwnPage ? new Sum() : this.#nonIndexableScores;
    const mean = (this.#scores.total + aside.total) / (this.#scores.size + aside.size);
    return {
      pages_checked: this.checked,
      pages_failed: this.failed,
      pages_skipped: this.skipped,
      left_out_of_traps: this.byReason.get('sampled')?.total,
      urls_checked: this.#urls,
      external_urls: this.#externalUrls,
      ignored: this.#ignored,
      score: Number.isNaN(mean) ? null : roundedScore(mean),
      by_severity: Object.fromEntries(
        SEVERITIES.toReversed().flatMap((severity) =>
          this.#bySeverity.has(severity) ? [[severity, this.#bySeverity.get(severity)]] : [],
        ),
      ),
      by_code: Object.fromEntries([...this.#byCode].sort(([a], [b]) => compareText(a, b))),
    };
  }
}
