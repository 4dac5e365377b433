import type { Visit } from '../baseline/coverage.js';
import type { CauseCode } from '../model/causes.js';
import type { Entry } from '../model/entry.js';
import { follow } from '../model/follow.js';
import { expectsFile } from '../model/task.js';
import type { StoredFinding } from '../model/verdict.js';
import { withoutStandIn } from '../uri/site.js';
import { findingsOf } from './findings.js';
import type { Gathered } from './gathered.js';

const MOST_HOPS = 20;
const EXCLUDED: CauseCode[] = ['excluded', 'not_included'];
const NEVER_REQUESTED: CauseCode[] = [
  ...EXCLUDED,
  'may_act',
  'trap',
  'sampled',
  'service_path',
  'outside_folder',
  'outside_root',
  'robots_disallowed',
];

/** Whether a rule about a page's address was silent only for lack of facts about the whole site. */
export type MayStillHave = (page: Entry, code: string) => boolean;

function visitOf(entry: Entry, { store, documentAt }: Gathered, mayStillHave: MayStillHave): Visit {
  // There is none for another site, or a loop.
  const [, end] = follow(entry, store.urls, MOST_HOPS);
  const { outcome, cause, transient, signal } = end?.answer ?? {};
  const isLeftOut = cause !== undefined && NEVER_REQUESTED.includes(cause.code);
  const isRefused = outcome === 'failed' && !transient && cause?.code !== 'challenge';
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
        !isLeftOut),
    isAlwaysLeftOut: isLeftOut || isRefused || end?.answer?.isConfirmed === true || expectsFile(entry.expect),
    isExcluded: cause !== undefined && EXCLUDED.includes(cause.code),
    signals: [entry, end].flatMap((one): Visit['signals'] =>
      one?.answer?.resembles ? [[one.url, one.answer.resembles]] : [],
    ),
    isCut: cause?.code === 'sampled',
    mayStillHave: (code) => mayStillHave(entry, code),
    hasIds: () =>
      outcome === 'missing' ||
      (end !== undefined && store.documents.idsOf(documentAt?.(end.url) ?? end.url) !== undefined),
  };
}

/** Every URL of the run as a baseline needs it, also those that the report does not list. */
export function* visitsOf(
  gathered: Gathered,
  mayStillHave: MayStillHave,
): Generator<[Visit, StoredFinding[]]> {
  for (const page of gathered.store.judged.all())
    yield [visitOf(page, gathered, mayStillHave), findingsOf(page)];
  for (const [url, standing] of gathered.store.foreign.standings()) {
    const isAnswered = standing !== 'unverified' && standing !== 'skipped';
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
