import type { Comparison } from '../baseline/comparison.js';
import { describeFinding, scoreOf } from '../lint/describe.js';
import type { RuleSet } from '../lint/rule-set.js';
import { hasContent } from '../model/answer.js';
import { describeCause, type Cause } from '../model/causes.js';
import type { Finding, Page } from '../model/report.js';
import { expectsFile, type Expectation } from '../model/task.js';
import type { StoredFinding } from '../model/verdict.js';
import { maskData } from '../secrets/mask-data.js';
import type { Secrets } from '../secrets/secrets.js';
import type { StoredPage } from '../store/judged-pages.js';
import type { Store } from '../store/store.js';
import { withoutStandIn } from '../uri/site.js';
import type { Copies } from './copies.js';
import { findingsOf } from './findings.js';
import type { Habits } from './habits.js';
import type { Locator } from './locate/locator.js';

export interface ReportPage {
  stored: StoredPage;
  page: Page;
  findings: StoredFinding[];
  cause?: Cause;
  /** One per rule that threw on it. */
  errors: Cause[];
}

const NOT_REACHED: Cause = { code: 'not_reached' };

const KIND_EXPECTED: Record<Expectation, Page['kind']> = {
  page: 'html',
  aside: 'html',
  frame: 'html',
  action: 'html',
  download: 'asset',
  export: 'asset',
  stylesheet: 'css',
  asset: 'asset',
  sitemap: 'sitemap',
  'guessed-sitemap': 'sitemap',
  robots: 'robots',
  suggestion: 'asset',
  probe: 'html',
  'html-asset': 'html',
  list: 'list',
};

/** Documents are listed whatever became of them. Other URLs are listed only to say that something is wrong. */
function isListed({ expect, answer }: StoredPage, findings: StoredFinding[]): boolean {
  if (findings.length > 0) return true;
  if (expect === 'list') return false;
  // A sitemap that was only guessed may be refused, or not be there.
  if (expect === 'guessed-sitemap' && answer?.outcome === 'failed')
    return answer.transient === true || (answer.status ?? 0) < 400;
  if (answer?.outcome === 'checked' || answer?.outcome === 'failed') return true;
  if (answer?.cause?.code === 'sampled') return true;
  return answer?.outcome !== 'present' && !expectsFile(expect) && expect !== 'guessed-sitemap';
}

interface Additions {
  comparison?: Comparison;
  copies?: Copies;
  habits?: Habits;
  locator?: Locator;
  /** The findings on its old URLs stand in this file. */
  planFile?: string;
  isScored: boolean;
  secrets: Secrets;
}

/** The stored state as the pages and findings of a report, with their secrets masked. It is read anew on each pass. */
export class ReportPages {
  readonly #store: Store;
  readonly #ruleSet: RuleSet;
  readonly #additions: Additions;

  constructor(store: Store, ruleSet: RuleSet, additions: Additions) {
    this.#store = store;
    this.#ruleSet = ruleSet;
    this.#additions = additions;
  }

  *all(): Generator<ReportPage> {
    const { comparison, copies, habits, locator, planFile, isScored, secrets } = this.#additions;
    const hasSitemap = this.#store.reach.hasSitemapEntries;
    for (const stored of this.#store.judged.all()) {
      const { answer, verdict, siteVerdict } = stored;
      const all = copies?.shownOn(stored.url, findingsOf(stored)) ?? findingsOf(stored);
      const found = habits?.shownOn(stored.url, all) ?? all;
      const findings = comparison?.marked(withoutStandIn(stored.url), found) ?? found;
      if (!isListed(stored, findings)) continue;
      locator?.locate(stored.url, findings);
      const errors = [...(verdict?.errors ?? []), ...(siteVerdict?.errors ?? [])];
      // Unchecked is never clean: a page that still waits was skipped, and one on which a rule threw has failed.
      const answered = answer?.outcome === 'present' ? 'skipped' : answer?.outcome;
      const outcome = errors.length > 0 ? 'failed' : (answered ?? 'skipped');
      const isChecked = outcome === 'checked';
      const cause = errors[0] ?? (answer ? answer.cause : NOT_REACHED);
      const isRead = isChecked && answer?.kind === 'html';
      const isLinkable = stored.expect !== 'list' && answer?.kind !== 'list' && !planFile;
      const page: Page = {
        url: withoutStandIn(stored.url),
        file: stored.file,
        kind: answer?.kind ?? KIND_EXPECTED[stored.expect],
        outcome,
        status: answer?.status,
        title: answer?.title,
        location: answer?.location,
        cause: cause && describeCause(cause),
        cause_code: cause?.code,
        resembles: answer?.resembles,
        has_content: isRead && answer.newWords !== undefined ? hasContent(answer) : undefined,
        copy_of: copies?.originalOf(stored.url),
        linked_from: isChecked ? undefined : withoutStandIn(stored.referrer) || undefined,
        depth:
          isLinkable && stored.file === undefined && answer?.status !== undefined ? stored.depth : undefined,
        inlinks: isLinkable ? stored.reached.inlinks : undefined,
        canonical: isRead && answer.canonical ? withoutStandIn(answer.canonical) : undefined,
        noindex: isRead && !answer.lacksFacts ? answer.noindex === true : undefined,
        in_sitemap: hasSitemap && isLinkable ? stored.reached.listed === 'direct' : undefined,
        score: isChecked && isScored ? scoreOf(this.#ruleSet, findings) : undefined,
        observed: isChecked ? verdict?.observed : undefined,
      };
      maskData([page, findings], secrets);
      yield { stored, page, findings, cause, errors };
    }
  }

  describe({ page, findings }: ReportPage): Finding[] {
    const holder = { url: page.url, file: this.#additions.planFile ?? page.file };
    return findings.map((finding) => describeFinding(this.#ruleSet, finding, holder));
  }

  *findings(): Generator<Finding> {
    for (const page of this.all()) yield* this.describe(page);
  }
}
