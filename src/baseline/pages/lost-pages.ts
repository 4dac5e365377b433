import { PageContext } from '../../lint/links/link.js';
import type { LintResult } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { addressOf } from '../../lint/search/lint-document.js';
import { SiteLinter } from '../../lint/site-linter.js';
import { plainDestination } from '../../lint/target.js';
import type { SureMatch } from '../../matching/sure-matches.js';
import type { PageChange, Run } from '../../report/schema.js';
import { Site, withStandIn } from '../../uri/site.js';

export function matchIn({ to, reason = '' }: PageChange): SureMatch | undefined {
  return to === undefined ? undefined : { url: withStandIn(to), reason };
}

/** Runs the rules about earlier pages on each page that is gone. Yields its URL and their findings. */
export function* lintLostPages(
  changes: PageChange[],
  ruleSet: RuleSet,
  definition: Run['site'],
): Generator<[url: string, LintResult]> {
  const site = new Site({ ...definition, mappedOrigins: {} });
  const linter = new SiteLinter(ruleSet, { lowerCaseShare: 1 });
  for (const change of changes.filter(({ change }) => change === 'gone')) {
    const page = new PageContext(site, withStandIn(change.url));
    const facts = { redirects: [], endless: false, missing: true, status: change.status };
    const target = { ...plainDestination(page.url, facts), movedTo: matchIn(change) };
    const { results } = linter.checkUrl(target, 'earlier-pages');
    yield [change.url, linter.lintPage(page, {}, [{ place: addressOf(page), results }])];
  }
}
