import { PageContext } from '../lint/link.js';
import type { RuleSet } from '../lint/rule-set.js';
import { SiteLinter } from '../lint/site-linter.js';
import type { SiteFacts } from '../model/target.js';
import { applyProofs } from '../model/verdict.js';
import type { Store } from '../store/store.js';
import type { Urls } from '../store/urls.js';
import { hasCapitals } from '../uri/characters.js';
import { pathOf } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import { judgeDestinations, type Routes } from './destinations.js';
import { proofsFor } from './proof.js';
import { judgeVariants } from './variants.js';

function siteFactsOf(urls: Urls): SiteFacts {
  let pages = 0;
  let lowerCase = 0;
  for (const url of urls.pageUrls()) {
    pages++;
    if (!hasCapitals(pathOf(url))) lowerCase++;
  }
  return { lowerCaseShare: pages === 0 ? 1 : lowerCase / pages };
}

function recordVariants({ variants, destinations }: Store): void {
  for (const { key, members } of variants.candidates()) {
    const { verdicts, group } = judgeVariants(key, members);
    for (const [url, variant] of verdicts) destinations.saveVariant(url, variant);
    if (group) variants.save(group);
  }
}

/** Runs the rules that need the whole site: on each distinct URL, then on each page's address and its links to those that fail. */
export function lintSite(store: Store, ruleSet: RuleSet, site: Site, routes: Routes): void {
  const { documents, destinations, judged } = store;
  for (const { url, base, verdict } of documents.withGuesses())
    judged.saveProofs(url, proofsFor(verdict, base, site, store));

  const linter = new SiteLinter(ruleSet, siteFactsOf(store.urls));
  recordVariants(store);
  judgeDestinations(store, linter, routes);
  for (const { entry, base, links } of destinations.linkingPages()) {
    const verdict = linter.lintPage(
      new PageContext(site, entry.url, base),
      entry.answer?.kind === 'html',
      links,
    );
    applyProofs(verdict, proofsFor(verdict, base, site, store));
    if (verdict.findings.length + verdict.ignored + verdict.errors.length > 0)
      judged.saveSiteVerdict(entry.url, verdict);
  }
}
