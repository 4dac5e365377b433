import { isPartlyRead, type Answer } from '../../document/answer.js';
import { expectsPage, expectsSitemap, type Expectation } from '../../document/task.js';
import { isStart, type Entry } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { PageFacts } from '../../lint/search/facts.js';
import type { ReasonCode } from '../../messages/reasons.js';
import { pathAndQuery } from '../../uri/resolve.js';
import type { Site } from '../../uri/site.js';
import type { RunFacts } from '../run-facts.js';
import { Alternates } from './alternates.js';
import { Indexing } from './indexing.js';
import { Inlinks } from './inlinks.js';
import { Relations } from './relations.js';

/** A page that is left out for one of these reasons may hold links that a search engine follows. */
const GAPS: ReasonCode[] = [
  'max_pages',
  'max_depth',
  'excluded',
  'not_included',
  'outside_folder',
  'challenge',
  'too_large',
  'unreadable_file',
  'unreadable_folder',
];

/** Whether a URL went unread for a reason that may be temporary, or is a sitemap that could not be read. */
function isUnread({ expect, answer }: Entry): boolean {
  if (!answer || (answer.transient && !answer.isConfirmed)) return true;
  return expect === 'sitemap' && (answer.outcome === 'failed' || answer.outcome === 'skipped');
}

/**
 * Collects what the links, alternates and sitemaps of the whole site say about each page. A fact that depends on an
 * unread part of the site is left undefined.
 */
export class SearchSurvey {
  readonly indexing: Indexing;
  readonly inlinks: Inlinks;
  readonly relations: Relations;
  readonly alternates: Alternates;
  readonly sitemapShare: number | undefined;
  /** A sitemap could not be read, or the run ended before reading it. */
  readonly lacksSitemap: boolean = false;
  readonly #graph: SiteGraph;
  readonly #home: string | undefined;
  /** The site has sitemaps, and all pages and sitemaps were read. */
  readonly #isWhole: boolean;
  #hasShells = false;

  constructor(graph: SiteGraph, site: Site, runFacts: RunFacts) {
    const { search, stop, isSelection, areSources } = runFacts;
    this.#graph = graph;
    this.#home = search?.home;
    this.indexing = new Indexing(graph, site, runFacts);
    this.inlinks = new Inlinks(graph, runFacts);
    this.relations = new Relations(graph.documents);

    const unread = new Set<Expectation>();
    let hasPartlyReadPage = false;
    for (const entry of graph.entries()) {
      const { expect, answer } = entry;
      const isLeftOut = answer?.outcome !== 'checked' && GAPS.some((code) => code === answer?.reason?.code);
      if (isLeftOut || isUnread(entry)) unread.add(expect);
      this.lacksSitemap ||= expectsSitemap(expect) && isUnread(entry);
      hasPartlyReadPage ||= answer !== undefined && isPartlyRead(answer);
    }
    const knowsSitemaps = search?.soughtSitemaps === true && !areSources && ![...unread].some(expectsSitemap);
    const knowsRelations = knowsSitemaps && !hasPartlyReadPage;
    this.alternates = new Alternates(graph, this.indexing, knowsRelations);
    this.#isWhole =
      knowsRelations &&
      this.inlinks.hasSitemapEntries &&
      !stop &&
      !isSelection &&
      ![...unread].some(expectsPage);
    this.sitemapShare = this.#isWhole ? this.#surveyPages() : undefined;
  }

  factsOf(entry: Entry): PageFacts {
    if (!this.#isWhole) return {};
    const isHome =
      entry.url === this.#home ||
      (entry.file === undefined && isStart(entry)) ||
      pathAndQuery(entry.url) === '/';
    return {
      // If scripts fill some page, its links went unseen, so it is unknown whether an unlinked page is really unlinked.
      isLinked: this.inlinks.isLinked(entry.id) || isHome || (this.#hasShells && undefined),
      isInSitemap: this.#isListed(entry),
      isOwnCanonical: this.#isWanted(entry.url, entry.answer),
    };
  }

  /**
   * Whether a sitemap lists a page or its canonical. The canonical can be another spelling of the page's URL, such as
   * the folder of an `index.html`.
   */
  #isListed({ id, url, answer }: Entry): boolean {
    return (
      this.inlinks.isListed(id) || this.inlinks.isListed(this.#graph.urls.idOf(answer?.canonical ?? url))
    );
  }

  #isWanted(url: string, answer: Answer | undefined): boolean {
    const { indexing } = this;
    const isHidden = indexing.isNoindex(answer) || indexing.isBlocked(url);
    return !isHidden && indexing.namesItself({ url, answer });
  }

  #surveyPages(): number {
    let [wanted, listed] = [0, 0];
    for (const page of this.#graph.pages()) {
      const { url, answer } = page;
      this.#hasShells ||= answer.signal === 'shell' || answer.signal === 'no_data';
      if (!this.#isWanted(url, answer)) continue;
      wanted++;
      if (this.#isListed(page)) listed++;
    }
    return wanted === 0 ? 0 : listed / wanted;
  }
}
