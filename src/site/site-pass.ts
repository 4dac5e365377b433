import { PageContext } from '../lint/link.js';
import type { RuleSet } from '../lint/rule-set.js';
import { SiteLinter } from '../lint/site-linter.js';
import { hasOtherCanonical, type Answer } from '../model/answer.js';
import type { Entry } from '../model/entry.js';
import { type Hint } from '../model/hints.js';
import type { PageFacts } from '../model/signals.js';
import { applyProofs } from '../model/verdict.js';
import { FIRST_RULES } from '../model/versions.js';
import type { MayStillHave } from '../results/visits.js';
import type { Store } from '../store/store.js';
import type { Urls } from '../store/urls.js';
import { hasCapitals } from '../uri/characters.js';
import { pathOf } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import { judgeDestinations } from './destinations.js';
import { judgeOtherSites } from './other-sites.js';
import { proofsFor } from './proof.js';
import type { Routes } from './routes.js';
import { Indexing } from './search/indexing.js';
import { SearchSurvey } from './search/survey.js';
import { judgeVariants } from './variants.js';

/** `judgesAll`: every page is `noindex`, blocked or canonical elsewhere, as on staging, so that leaves none out. */
function survey(
  urls: Urls,
  isAside: (url: string, answer: Answer) => boolean,
): { lowerCaseShare: number; judgesAll: boolean } {
  const [all, own] = [
    { pages: 0, lowerCase: 0 },
    { pages: 0, lowerCase: 0 },
  ];
  for (const [url, answer] of urls.pages()) {
    for (const tally of isAside(url, answer) ? [all] : [all, own]) {
      tally.pages++;
      if (!hasCapitals(pathOf(url))) tally.lowerCase++;
    }
  }
  const { pages, lowerCase } = own.pages > 0 ? own : all;
  return { lowerCaseShare: pages === 0 ? 1 : lowerCase / pages, judgesAll: own.pages === 0 };
}

function recordVariants(
  { variants, destinations }: Store,
  counts: (entry: Entry) => boolean,
  { trafficOf }: Routes,
): void {
  for (const { key, members } of variants.candidates()) {
    const { verdicts, group } = judgeVariants(key, members, counts, trafficOf);
    for (const [url, variant] of verdicts) destinations.saveVariant(url, variant);
    if (group) variants.save(group);
  }
}

/** Runs the rules that need the whole site: on each distinct URL, then on each page's address and its links to those that fail. */
export function lintSite(
  store: Store,
  ruleSet: RuleSet,
  site: Site,
  routes: Routes,
): { hints: Hint[]; mayStillHave: MayStillHave } {
  const { documents, destinations, judged } = store;
  for (const { url, base, verdict } of documents.withGuesses())
    judged.saveProofs(url, proofsFor(verdict, base, site, store));

  const indexing = new Indexing(store.urls, site, routes);
  const isAside = (url: string, answer: Answer): boolean =>
    answer.noindex === true ||
    indexing.isBlocked(url) ||
    (hasOtherCanonical(url, answer) && !indexing.namesItself({ url, answer }));
  const { lowerCaseShare, judgesAll } = survey(store.urls, isAside);
  const counts = ({ url, answer }: Entry): boolean => judgesAll || !answer || !isAside(url, answer);
  const search = new SearchSurvey(store, indexing, routes);
  const { sitemapShare } = search;
  const linter = new SiteLinter(ruleSet, {
    lowerCaseShare,
    sitemapShare,
    isPublicCrawl: routes.isPublicCrawl,
  });
  recordVariants(store, counts, routes);
  judgeDestinations(store, linter, indexing, routes);
  judgeOtherSites(store, linter, site, routes.maxHops);
  const addressFactsOf = (entry: Entry): PageFacts | undefined =>
    entry.answer?.kind === 'html' && !routes.areSources && counts(entry) ? search.factsOf(entry) : undefined;
  for (const { entry, base, links } of destinations.linkingPages()) {
    const verdict = linter.lintPage(
      new PageContext(site, entry.url, base),
      {
        address: addressFactsOf(entry),
        isOwn: counts(entry),
      },
      links,
    );
    applyProofs(verdict, proofsFor(verdict, base, site, store));
    judged.saveSiteVerdict(entry.url, verdict);
  }
  return {
    hints: routes.areSources || ruleSet.version === FIRST_RULES ? [] : indexing.hints(),
    mayStillHave(entry, code) {
      const facts = addressFactsOf(entry);
      return facts !== undefined && linter.cannotRuleOut(code, new PageContext(site, entry.url), facts);
    },
  };
}
