import { hasCredentials } from '../../config/credentials.js';
import type { Options } from '../../config/options.js';
import { hint, type Hint } from '../../messages/hints.js';
import { count, shorten } from '../../messages/wording.js';
import type { ReportHead, UrlPattern } from '../schema.js';
import type { Tally } from './tally.js';
import { sawOnlyLogin } from './trust.js';

function present(hints: (Hint | false | undefined)[]): Hint[] {
  return hints.filter((one) => one !== false && one !== undefined);
}

/** Returns the hints for a crawl, which name the settings that would have helped. */
export function crawlHints(tally: Tally, options: Options, throttled: number): Hint[] {
  const { landing, byReason, denied, htmlPages, likeMissing, starved, firstStarved } = tally;
  const blocked = (byReason.get('wall')?.total ?? 0) + (byReason.get('challenge')?.total ?? 0);
  const [disallowed, unsafe, trap] = [
    byReason.get('robots_disallowed'),
    byReason.get('may_act'),
    byReason.get('trap')?.first,
  ];
  const [unsettled, readByOldVersion] = [byReason.get('not_settled'), byReason.get('read_by_0_1')];
  return present([
    disallowed &&
      hint(htmlPages === 0 ? 'robots_block_all' : 'robots_block', { pages: count(disallowed.total, 'page') }),
    landing?.reason?.code === 'robots_unreadable' && hint('robots_unreadable'),
    sawOnlyLogin(tally) && hint('login_page'),
    blocked > 0 && hint('blocked', { pages: count(blocked, 'page') }),
    htmlPages > 1 && likeMissing === htmlPages && hint('one_shell'),
    firstStarved && hint('calls_failed', { pages: count(starved, 'page'), url: firstStarved.url }),
    unsettled && hint('not_settled', { pages: count(unsettled.total, 'page'), url: unsettled.first.url }),
    denied > 0 &&
      hint(hasCredentials(options) ? 'credentials_denied' : 'denied', { urls: count(denied, 'URL') }),
    htmlPages === 0 && landing?.page.outcome === 'redirected' && hint('start_redirects'),
    unsafe && hint('may_act', { urls: count(unsafe.total, 'URL'), url: shorten(unsafe.first.url, 200) }),
    throttled > 0 && hint('throttled', { requests: count(throttled, 'request') }),
    landing?.page.resembles === 'shell' && hint(options.render ? 'shell_after_rendering' : 'shell'),
    trap && hint('trap', { url: trap.linked_from ?? trap.url, cause: trap.cause ?? '' }),
    readByOldVersion && hint('read_by_0_1', { pages: count(readByOldVersion.total, 'page') }),
    options.insecure && hint('insecure'),
  ]);
}

const OF_ACCESS: Hint['code'][] = [
  'robots_block_all',
  'robots_block',
  'robots_unreadable',
  'login_page',
  'blocked',
  'denied',
  'credentials_denied',
  'may_act',
  'throttled',
  'insecure',
];

/** Returns only the hints about access to the site, for a run that follows no links. */
export function accessHints(tally: Tally, options: Options, throttled: number): Hint[] {
  return crawlHints(tally, options, throttled).filter(({ code }) => OF_ACCESS.includes(code));
}

/** Returns the hints that apply to every kind of run. */
export function generalHints(
  { misread, firstMisread: page }: Tally,
  baseline: ReportHead['baseline'],
): Hint[] {
  const { new_checks = 0 } = baseline ?? {};
  return present([
    page && hint('misread', { links: count(misread, 'link'), file: page.file ?? page.url }),
    new_checks > 0 && hint('new_checks', { findings: count(new_checks, 'finding') }),
  ]);
}

export function otherOriginHints({ namedOrigins }: Tally, code: Hint['code'], own = ''): Hint[] {
  const [origin, most = 0] = [...namedOrigins].sort(([, a], [, b]) => b - a)[0] ?? [];
  const total = [...namedOrigins.values()].reduce((sum, times) => sum + times, 0);
  return origin && most * 2 > total ? [hint(code, { origin, own })] : [];
}

export function trapHints(patterns: UrlPattern[]): Hint[] {
  const [largest] = patterns.toSorted((a, b) => b.left_out - a.left_out);
  return largest?.left_out ? [hint('sampled', { pattern: largest.pattern })] : [];
}
