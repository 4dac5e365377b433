import type { Inlinks } from '../../analysis/search/inlinks.js';
import { softMissingIn } from '../../analysis/soft-404.js';
import type { Comparison } from '../../baseline/comparison.js';
import { hasContent, isPartlyRead, textHashOf } from '../../document/answer.js';
import { withStepsUp } from '../../document/load/folder.js';
import { expectsFile, type Expectation } from '../../document/task.js';
import type { Entry } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { StoredFinding } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { describeReason, type Reason } from '../../messages/reasons.js';
import { maskData } from '../../secrets/mask-data.js';
import type { Secrets } from '../../secrets/secrets.js';
import { withoutStandIn } from '../../uri/site.js';
import { describeFinding, scoreOf } from '../describe.js';
import type { Locator } from '../locate/locator.js';
import { resultsOf, type PageResults } from '../page-results.js';
import type { Finding, Page } from '../schema.js';
import type { Copies } from './copies.js';
import type { Habits } from './habits.js';

export interface ReportPage extends PageResults {
  stored: Entry;
  page: Page;
  reason?: Reason;
  /** One error for each rule that threw on the page. */
  errors: Reason[];
}

const NOT_REACHED: Reason = { code: 'not_reached' };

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

/** Documents are listed whatever their outcome. Other URLs are listed only if something is wrong with them. */
function isListed({ expect, answer }: Entry, findings: StoredFinding[]): boolean {
  if (findings.length > 0) return true;
  if (expect === 'list') return false;
  // It is no error if a sitemap whose address was only guessed is refused or does not exist.
  if (expect === 'guessed-sitemap' && answer?.outcome === 'failed')
    return answer.transient === true || (answer.status ?? 0) < 400;
  if (answer?.outcome === 'checked' || answer?.outcome === 'failed') return true;
  if (answer?.reason?.code === 'sampled') return true;
  return answer?.outcome !== 'present' && !expectsFile(expect) && expect !== 'guessed-sitemap';
}

/** With `--changed-since`, this leaves out the findings from before the change, and counts them. */
export interface OlderFilter {
  total: number;
  newIn(file: string, findings: StoredFinding[]): StoredFinding[];
}

interface Additions {
  comparison?: Comparison;
  copies?: Copies;
  habits?: Habits;
  older?: OlderFilter;
  locator?: Locator;
  /** This is undefined for a list or a plan, which have no links. */
  inlinks?: Inlinks;
  /** The file of a redirect plan. Findings on the plan's old URLs are reported in this file. */
  planFile?: string;
  isScored: boolean;
  startUrls?: string[];
  secrets: Secrets;
}

/** Turns the graph into the pages and findings of a report, with their secrets masked. */
export class ReportPages {
  readonly #graph: SiteGraph;
  readonly #ruleSet: RuleSet;
  readonly #additions: Additions;

  constructor(graph: SiteGraph, ruleSet: RuleSet, additions: Additions) {
    this.#graph = graph;
    this.#ruleSet = ruleSet;
    this.#additions = additions;
  }

  *all(): Generator<ReportPage> {
    const { comparison, copies, habits, older, locator, inlinks, isScored, secrets, startUrls } =
      this.#additions;
    const isSoftMissing = softMissingIn(this.#graph, startUrls);
    for (const stored of this.#graph.entries()) {
      const { id, answer } = stored;
      const { lintResult, siteResult, findings: own } = resultsOf(this.#graph.documents, id);
      const all = copies?.shownOn(stored.url, own) ?? own;
      const found = habits?.shownOn(stored.url, all) ?? all;
      const marked = comparison?.marked(withoutStandIn(stored.url), found) ?? found;
      const findings = older?.newIn(stored.file ?? '', marked) ?? marked;
      if (!isListed(stored, findings)) continue;
      locator?.locate(stored.url, findings);
      const errors = [...(lintResult?.errors ?? []), ...(siteResult?.errors ?? [])];
      // An unchecked page must never look clean. A page that is still queued counts as skipped, and a page on which a
      // rule threw counts as failed.
      const answered = answer?.outcome === 'present' ? 'skipped' : answer?.outcome;
      const outcome = errors.length > 0 ? 'failed' : (answered ?? 'skipped');
      const isChecked = outcome === 'checked';
      const reason = errors[0] ?? (answer ? answer.reason : NOT_REACHED);
      const isRead = isChecked && answer?.kind === 'html';
      const isLinkable = stored.expect !== 'list' && inlinks !== undefined;
      const page: Page = {
        url: withoutStandIn(answer?.missingFolder === undefined ? stored.url : withStepsUp(stored.url)),
        file: stored.file,
        kind: answer?.kind ?? KIND_EXPECTED[stored.expect],
        outcome,
        status: answer?.status,
        title: answer?.title,
        location: answer?.location,
        cause: reason && describeReason(reason),
        cause_code: reason?.code,
        resembles: answer?.resembles,
        soft_404: isSoftMissing(stored, stored) || undefined,
        has_content: isRead && answer.newWords !== undefined ? hasContent(answer) : undefined,
        content_hash: isRead ? textHashOf(answer) : undefined,
        copy_of: copies?.originalOf(stored.url),
        linked_from: isChecked ? undefined : withoutStandIn(stored.referrer) || undefined,
        depth:
          isLinkable && stored.file === undefined && answer?.status !== undefined ? stored.depth : undefined,
        inlinks: isLinkable ? inlinks.countOf(id) : undefined,
        inlinks_from: isLinkable
          ? inlinks.sourcesOf(id).map((source) => withoutStandIn(this.#graph.urls.urlOf(source)))
          : undefined,
        canonical: isChecked && answer?.canonical ? withoutStandIn(answer.canonical) : undefined,
        noindex: isRead ? (answer.noindex ?? (isPartlyRead(answer) ? undefined : false)) : answer?.noindex,
        in_sitemap: isLinkable && inlinks.hasSitemapEntries ? inlinks.isListedDirectly(id) : undefined,
        score: isChecked && isScored ? scoreOf(this.#ruleSet, findings) : undefined,
        observed: isChecked ? lintResult?.observed : undefined,
      };
      maskData([page, findings], secrets);
      yield { stored, page, lintResult, siteResult, findings, reason, errors };
    }
  }

  describe({ page, findings }: ReportPage): Finding[] {
    const holder = { url: page.url, file: this.#additions.planFile ?? page.file };
    return findings.map((finding) => describeFinding(this.#ruleSet, finding, holder));
  }
}
