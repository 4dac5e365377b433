import type { Plan } from '../../analysis/run-facts.js';
import type { Options } from '../../config/options.js';
import { count, number } from '../../messages/wording.js';
import type { Page } from '../schema.js';
import type { Gathered } from './gathered.js';
import type { Tally } from './tally.js';

const LOGIN_WORDS = /(?:log|sign)[ _-]?(?:in|on)\b|password|anmeld|connexion|\bsso\b|\bauth/i;
/** The most pages that a login is expected to show: the form, its "forgot password" page, the terms and the like. */
const PAGES_AROUND_A_LOGIN = 10;
const FEW_FAILING_LINKS = 3;

/**
 * Returns whether the crawl saw only a login. A site with a login box in the header of every page does not count,
 * because its pages have their own titles.
 */
export function sawOnlyLogin({ landing, htmlPages, loginPages, titles }: Tally): boolean {
  if (landing?.stored.answer?.signal !== 'login') return false;
  if (loginPages === htmlPages && titles.size === 1) return true;
  return (
    htmlPages <= PAGES_AROUND_A_LOGIN &&
    LOGIN_WORDS.test(`${new URL(landing.stored.url).pathname} ${landing.page.title ?? ''}`)
  );
}

function fateOf({ url, file, outcome, status, location, cause }: Page): string {
  if (outcome === 'missing') return `${url} answered ${status}`;
  if (outcome !== 'redirected') return `${file ?? url}: ${cause}`;
  return `${url} redirects to ${location ?? 'an address that cannot be requested'}, which is another site or a loop`;
}

function nothingChecked(isCrawl: boolean, { landing, firstFailure }: Tally): string {
  const page = isCrawl ? (landing?.page ?? firstFailure) : firstFailure;
  if (page) return `Nothing was checked. ${fateOf(page)}.`;
  return isCrawl
    ? 'Nothing was checked: no page was found.'
    : 'Nothing was checked: there is no HTML, Markdown, CSS or sitemap file.';
}

function reasonsToDistrustPlan({ rows, summary }: Plan, mostPercent: number): string[] {
  const {
    passed,
    faulty,
    unchecked,
    unreadable,
    unreadable_rows: [unread],
  } = summary;
  const [open, all] = [unchecked + unreadable, unchecked + unreadable + passed + faulty];
  if (all === 0) return ['Nothing was checked: each row is excluded.'];
  if (open < all && open * 100 <= all * mostPercent) return [];
  let example = unread && `${unread.line}: ${unread.cause}`;
  for (const { verdict, line, cause } of unchecked > 0 ? rows.results() : []) {
    if (verdict !== 'unchecked') continue;
    example = `${line}: ${cause}`;
    break;
  }
  return [
    `${number(open)} of ${count(all, 'row')} could not be checked, which is over ${mostPercent}% (max_failed_percent). One is row ${example}.`,
  ];
}

/** Returns the reasons why the result cannot be trusted. Any reason makes the exit code 3. */
export function reasonsToDistrust(
  tally: Tally,
  { min_pages, max_failed_percent }: Options,
  { isCrawl = false, isAllExcluded, isSelection, distrust, plan }: Gathered,
): string[] {
  if (isAllExcluded) return [];
  if (tally.ruleErrors.size > 0)
    return [...tally.ruleErrors].map((error) => `Some links were not checked, since ${error}`);
  if (plan) return reasonsToDistrustPlan(plan, max_failed_percent);
  const isEmpty = isCrawl
    ? tally.htmlPages === 0 && tally.landing?.page.outcome !== 'checked'
    : tally.checked === 0;
  if (isEmpty) return [nothingChecked(isCrawl, tally)];

  const reasons = distrust ? [distrust] : [];
  if (isCrawl && sawOnlyLogin(tally))
    reasons.push(`Only a login page was seen, at ${tally.landing?.page.url}.`);
  if (isCrawl && tally.missingStart && !isSelection)
    reasons.push(`A start URL leads nowhere: ${fateOf(tally.missingStart)}.`);
  if (tally.checked < min_pages)
    reasons.push(`Only ${count(tally.checked, 'page')} checked, fewer than --min-pages ${min_pages}.`);
  const { landing, byReason } = tally;
  if (landing && !isSelection && (landing.reason?.code === 'wall' || landing.reason?.code === 'challenge'))
    reasons.push(`The start page was not seen. ${fateOf(landing.page)}.`);
  for (const unreadable of [byReason.get('unreadable_file'), byReason.get('unreadable_folder')])
    if (unreadable)
      reasons.push(
        `${fateOf(unreadable.first)}${unreadable.total > 1 ? `, and ${number(unreadable.total - 1)} more like it` : ''}.`,
      );

  // A few failing links are reported as findings, but many of them indicate an outage.
  const failed = tally.failed - tally.failedAssets - (tally.failing <= FEW_FAILING_LINKS ? tally.failing : 0);
  if (tally.firstFailure && failed * 100 > (failed + tally.checked) * max_failed_percent) {
    const share = `${number(failed)} of ${count(failed + tally.checked, 'page')}`;
    reasons.push(
      `${share} failed to load, which is over ${max_failed_percent}% (max_failed_percent). The first is ${fateOf(tally.firstFailure)}.`,
    );
  }
  return reasons;
}
