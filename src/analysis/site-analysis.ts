import { hasOtherCanonical, type Answer } from '../document/answer.js';
import type { Entry } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import { PageContext } from '../lint/links/link.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { FIRST_RULES } from '../lint/rule-api/versions.js';
import type { PageFacts } from '../lint/search/facts.js';
import { SiteLinter } from '../lint/site-linter.js';
import type { Hint } from '../messages/hints.js';
import { hasCapitals } from '../uri/characters.js';
import { pathOf } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import { Destinations } from './destinations.js';
import { ExternalLinks } from './external/links.js';
import { FaultyTargets } from './faulty-targets.js';
import { settleGuesses } from './guesses.js';
import { movedPagesIn } from './moved-pages.js';
import type { RunFacts } from './run-facts.js';
import { SearchSurvey } from './search/survey.js';
import { VariantGroups } from './variants/groups.js';

/** Runs the rules that need the whole site, and saves their findings in the graph. */
export class SiteAnalysis {
  readonly search: SearchSurvey;
  readonly variants: VariantGroups;
  readonly external: ExternalLinks;
  readonly #graph: SiteGraph;
  readonly #ruleSet: RuleSet;
  readonly #site: Site;
  readonly #runFacts: RunFacts;
  readonly #linter: SiteLinter;
  /** On a staging site every page may be non-indexable. In that case no page is left out for being non-indexable. */
  #hasIndexablePage = false;

  constructor(graph: SiteGraph, ruleSet: RuleSet, site: Site, runFacts: RunFacts) {
    this.#graph = graph;
    this.#ruleSet = ruleSet;
    this.#site = site;
    this.#runFacts = runFacts;
    this.search = new SearchSurvey(graph, site, runFacts);
    this.#linter = new SiteLinter(ruleSet, {
      lowerCaseShare: this.#surveyPages(),
      sitemapShare: this.search.sitemapShare,
      isPublicCrawl: runFacts.isPublicCrawl,
    });
    this.variants = new VariantGroups(graph, {
      counts: (entry) => this.#counts(entry),
      preferredFor: (url) => this.search.indexing.preferredFor(url),
      trafficOf: runFacts.trafficOf,
    });
    this.external = new ExternalLinks(graph, site);
  }

  /**
   * Runs the rules on each distinct URL once. Then it lints each document's address, and the document's links to the
   * URLs that have a problem.
   */
  run(): void {
    const graph = this.#graph;
    const moves = movedPagesIn(graph, this.#runFacts, (entry) => this.#counts(entry));
    const own = new Destinations(graph, this.#runFacts, this.search, this.variants.variants, moves);
    const targets = new FaultyTargets(graph, this.#linter, (id) => {
      const url = graph.urls.urlOf(id);
      return graph.external.get(url) ? this.external.describe(url) : own.describe(id);
    });
    try {
      for (const id of own.ids()) targets.judge(id, 'site');
      for (const url of this.external.verified()) targets.judge(graph.urls.idOf(url), 'other-sites');
      // An earlier page that is now a soft 404 already has its finding.
      for (const entry of graph.entries('checked'))
        if (!this.#runFacts.lostPages?.has(entry.url)) this.#lintDocument(entry, targets);
    } finally {
      targets.close();
    }
    for (const id of [...graph.documents.withGuesses]) this.#settleOwnGuesses(id);
  }

  hints(): Hint[] {
    return this.#runFacts.areSources || this.#ruleSet.version === FIRST_RULES
      ? []
      : this.search.indexing.hints();
  }

  /** Whether a rule about a page's address was silent only because facts about the whole site are lacking. */
  mayStillHave(entry: Entry, code: string): boolean {
    const facts = this.#addressFactsOf(entry);
    return (
      facts !== undefined && this.#linter.cannotRuleOut(code, new PageContext(this.#site, entry.url), facts)
    );
  }

  close(): void {
    this.search.alternates.close();
    this.variants.close();
  }

  #lintDocument(entry: Entry, targets: FaultyTargets): void {
    const { documents } = this.#graph;
    const lists = [...documents.linksOf(entry.id)];
    const links = lists.flatMap((list) => targets.linksIn(list, entry.url));
    const address = this.#addressFactsOf(entry);
    if (!address && links.length === 0) return;
    const base = lists[0]?.base || entry.url;
    const result = this.#linter.lintPage(
      new PageContext(this.#site, entry.url, base),
      { address, isOwn: this.#counts(entry), doubtsAbout: this.search.alternates.doubtsIn(entry.id) },
      links,
    );
    settleGuesses(result, base, this.#site, this.#graph);
    documents.saveSiteResult(entry.id, result);
  }

  #settleOwnGuesses(id: number): void {
    const { documents } = this.#graph;
    const result = documents.results.get(id);
    if (!result) return;
    settleGuesses(result, documents.baseOf(id), this.#site, this.#graph);
    documents.results.set(id, result);
  }

  #addressFactsOf(entry: Entry): PageFacts | undefined {
    const isJudged = entry.answer?.kind === 'html' && !this.#runFacts.areSources && this.#counts(entry);
    return isJudged ? this.search.factsOf(entry) : undefined;
  }

  /** Whether a URL matters to search engines, so that its address and its spellings are judged. */
  #counts({ url, answer }: Entry): boolean {
    return !this.#hasIndexablePage || !answer || !this.#isNonIndexable(url, answer);
  }

  #isNonIndexable(url: string, answer: Answer): boolean {
    const { indexing } = this.search;
    return (
      answer.noindex === true ||
      indexing.isBlocked(url) ||
      (hasOtherCanonical(url, answer) && !indexing.namesItself({ url, answer }))
    );
  }

  /**
   * Returns the share of indexable pages whose path has no capital letter. If no page is indexable, all pages count. It
   * also sets `#hasIndexablePage`.
   */
  #surveyPages(): number {
    const [all, indexable] = [
      { pages: 0, lowerCase: 0 },
      { pages: 0, lowerCase: 0 },
    ];
    for (const { url, answer } of this.#graph.pages()) {
      for (const tally of this.#isNonIndexable(url, answer) ? [all] : [all, indexable]) {
        tally.pages++;
        if (!hasCapitals(pathOf(url))) tally.lowerCase++;
      }
    }
    this.#hasIndexablePage = indexable.pages > 0;
    const { pages, lowerCase } = this.#hasIndexablePage ? indexable : all;
    return pages === 0 ? 1 : lowerCase / pages;
  }
}
