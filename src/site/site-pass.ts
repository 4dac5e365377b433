import { PageContext } from '../lint/link.js';
import type { Linter } from '../lint/linter.js';
import type { Entry } from '../model/entry.js';
import type { SiteFacts, TargetFacts } from '../model/target.js';
import type { Frontier } from '../store/frontier.js';
import type { Store } from '../store/store.js';
import { hasCapitals } from '../uri/characters.js';
import { parseAsBrowser, pathOf } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import { applyProof } from './proof.js';
import { judgeVariants } from './variants.js';

/** Follows an entry's redirects through what the run has seen. */
function factsOf(entry: Entry, frontier: Frontier, maxHops: number): TargetFacts {
  const redirects: TargetFacts['redirects'] = [];
  const visited = new Set<string>([entry.url]);
  let answer = entry.answer;
  while (answer?.location && answer.status) {
    redirects.push({ status: answer.status, location: answer.location });
    if (visited.has(answer.location) || redirects.length > maxHops)
      return { redirects, endless: true, missing: false };
    visited.add(answer.location);
    answer = frontier.entryOf(answer.location)?.answer;
  }
  return { redirects, endless: false, missing: answer?.outcome === 'missing', status: answer?.status };
}

function siteFactsOf(frontier: Frontier): SiteFacts {
  let pages = 0;
  let lowerCase = 0;
  for (const url of frontier.pageUrls()) {
    pages++;
    if (!hasCapitals(pathOf(url))) lowerCase++;
  }
  return { lowerCaseShare: pages === 0 ? 1 : lowerCase / pages };
}

function recordTargets({ frontier, results, variants }: Store, maxHops: number): void {
  for (const entry of frontier.troubled()) results.saveFacts(entry.url, factsOf(entry, frontier, maxHops));
  for (const { key, members } of variants.candidates()) {
    const { verdicts, group } = judgeVariants(key, members);
    for (const member of members) {
      const variant = verdicts.get(member.url);
      if (variant) results.saveFacts(member.url, { ...factsOf(member, frontier, maxHops), variant });
    }
    if (group) variants.save(group);
  }
}

/** Runs the rules that need the whole site: on each page's address, and on links to troubled targets. */
export function lintSite(store: Store, linter: Linter, site: Site, maxHops: number): void {
  const { frontier, results } = store;
  const statusOf = (url: string): number | undefined =>
    frontier.entryOf(url)?.answer?.status ?? results.probedStatusOf(url);
  for (const { url, base, verdict } of results.withReviewSuggestions()) {
    applyProof(verdict, base, site, statusOf);
    results.save(url, { verdict });
  }

  recordTargets(store, maxHops);
  const siteFacts = siteFactsOf(frontier);
  for (const { entry, base, links } of results.linkingPages()) {
    const resolved = links.map(({ place, target }) => ({
      place,
      target,
      resolved: parseAsBrowser(place.url, base)?.href ?? place.url,
    }));
    const verdict = linter.lintInSite(
      new PageContext(site, entry.url, base),
      entry.answer?.kind === 'html' ? siteFacts : undefined,
      resolved,
    );
    applyProof(verdict, base, site, statusOf);
    if (verdict.findings.length + verdict.ignored + verdict.errors.length > 0)
      results.saveSiteVerdict(entry.url, verdict);
  }
}
