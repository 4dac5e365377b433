import type { RunFacts } from '../analysis/run-facts.js';
import type { SiteAnalysis } from '../analysis/site-analysis.js';
import { isPartlyRead } from '../document/answer.js';
import { expectsFile } from '../document/task.js';
import type { Entry } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { StoredFinding } from '../lint/result.js';
import { isUncheckedReason, type ReasonCode } from '../messages/reasons.js';
import { resultsOf } from '../report/page-results.js';
import { withoutStandIn } from '../uri/site.js';
import type { Visit } from './coverage.js';

const EXCLUDED: ReasonCode[] = ['excluded', 'not_included'];
const NEVER_REQUESTED: ReasonCode[] = [
  ...EXCLUDED,
  'may_act',
  'trap',
  'sampled',
  'service_path',
  'outside_folder',
  'outside_root',
  'robots_disallowed',
];

type VisitedSite = Pick<RunFacts, 'documentAt'> & { graph: SiteGraph };

function visitOf(entry: Entry, { graph, documentAt }: VisitedSite, analysis?: SiteAnalysis): Visit {
  // `end` is undefined if the redirects lead to an external URL or form a loop.
  const [, end] = graph.follow(entry);
  const { outcome, reason, transient, signal } = end?.answer ?? {};
  const isLeftOut =
    reason !== undefined && (NEVER_REQUESTED.includes(reason.code) || isUncheckedReason(reason.code));
  const isRefused = outcome === 'failed' && !transient && reason?.code !== 'challenge';
  const isBlockedAsset =
    (entry.expect === 'asset' || entry.expect === 'html-asset') && (signal === 'login' || signal === 'shell');
  return {
    url: withoutStandIn(entry.url),
    isAnswered:
      !end ||
      (!isBlockedAsset &&
        outcome !== undefined &&
        outcome !== 'failed' &&
        outcome !== 'skipped' &&
        !isPartlyRead({ outcome, reason }) &&
        !isLeftOut),
    isAlwaysLeftOut: isLeftOut || isRefused || end?.answer?.isConfirmed === true || expectsFile(entry.expect),
    isExcluded: reason !== undefined && EXCLUDED.includes(reason.code),
    signals: [entry, end].flatMap((one): Visit['signals'] =>
      one?.answer?.resembles ? [[one.url, one.answer.resembles]] : [],
    ),
    isCut: reason?.code === 'sampled',
    mayStillHave: (code) => analysis?.mayStillHave(entry, code) ?? false,
    hasIds: () =>
      outcome === 'missing' ||
      (end !== undefined &&
        graph.documents.idsOf(graph.urls.idOf(documentAt?.(end.url) ?? end.url)) !== undefined),
  };
}

/** Yields the visit and the findings of every URL of the run, including URLs that the report does not list. */
export function* visitsOf(site: VisitedSite, analysis?: SiteAnalysis): Generator<[Visit, StoredFinding[]]> {
  const { graph } = site;
  for (const entry of graph.entries())
    yield [visitOf(entry, site, analysis), resultsOf(graph.documents, entry.id).findings];
  for (const [url, linkStatus] of analysis?.external.statuses ?? []) {
    const isAnswered = linkStatus !== 'unverified' && linkStatus !== 'skipped';
    yield [
      {
        url,
        isAnswered,
        isAlwaysLeftOut: true,
        isExcluded: false,
        isCut: false,
        signals: [],
        hasIds: () => true,
        mayStillHave: () => false,
      },
      [],
    ];
  }
}
