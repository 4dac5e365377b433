import type { Answer } from '../../model/answer.js';
import type { CauseCode } from '../../model/causes.js';
import { isStart, type Entry } from '../../model/entry.js';
import type { PageFacts } from '../../model/signals.js';
import { expectsPage } from '../../model/task.js';
import type { Reached } from '../../store/reach.js';
import type { Store } from '../../store/store.js';
import { pathAndQuery } from '../../uri/resolve.js';
import type { Routes } from '../routes.js';
import type { Indexing } from './indexing.js';
import { countReach } from './inlinks.js';

/** A page that is left out for one of these may hold links that a search engine follows. */
const GAPS: CauseCode[] = [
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

/** What the links, alternates and sitemaps of the whole site say of each page. Where a part went unread, it says nothing. */
export class SearchSurvey {
  readonly sitemapShare: number | undefined;
  readonly #store: Store;
  readonly #indexing: Indexing;
  readonly #home: string | undefined;
  /** The site has sitemaps, and all pages and sitemaps were read. */
  readonly #isWhole: boolean;
  #hasShells = false;

  constructor(store: Store, indexing: Indexing, routes: Routes) {
    const { urls, alternates, reach } = (this.#store = store);
    const { search, stop, isSelection, areSources } = routes;
    this.#indexing = indexing;
    this.#home = search?.home;
    countReach(store, routes);
    const unread = urls.expectsOfUnread(GAPS);
    const knowsSitemaps =
      search?.soughtSitemaps === true &&
      !areSources &&
      !unread.includes('sitemap') &&
      !unread.includes('guessed-sitemap');
    for (const url of alternates.urls())
      alternates.describe(url, indexing.pageOf(url), indexing.isSuitablePage(url));
    alternates.findDoubtful(knowsSitemaps && !urls.hasPageWith('lacksFacts'));
    this.#isWhole =
      knowsSitemaps && reach.hasSitemapEntries && !stop && !isSelection && !unread.some(expectsPage);
    this.sitemapShare = this.#isWhole ? this.#surveyPages() : undefined;
  }

  factsOf(entry: Entry): PageFacts {
    if (!this.#isWhole) return {};
    const reached = this.#store.reach.of(entry.url);
    const { inlinks, isCanonicalOfLinked } = reached;
    const isHome =
      entry.url === this.#home ||
      (entry.file === undefined && isStart(entry)) ||
      pathAndQuery(entry.url) === '/';
    // The links of a page that only scripts fill went unseen.
    const isLinked = inlinks > 0 || isCanonicalOfLinked || isHome || (this.#hasShells && undefined);
    return {
      isLinked,
      isInSitemap: this.#isListed(entry.url, entry.answer, reached),
      isOwnCanonical: this.#isWanted(entry.url, entry.answer),
    };
  }

  /** Its canonical may be another spelling of it, such as the folder of an `index.html`. */
  #isListed(url: string, answer: Answer | undefined, { listed }: Reached): boolean {
    if (listed !== undefined) return true;
    const canonical = answer?.canonical ?? url;
    return canonical !== url && this.#store.reach.of(canonical).listed !== undefined;
  }

  #isWanted(url: string, answer: Answer | undefined): boolean {
    const indexing = this.#indexing;
    const isHidden = indexing.isNoindex(answer) || indexing.isBlocked(url);
    return !isHidden && indexing.namesItself({ url, answer });
  }

  #surveyPages(): number {
    let [wanted, listed] = [0, 0];
    for (const [url, answer] of this.#store.urls.pages()) {
      this.#hasShells ||= answer.signal === 'shell' || answer.signal === 'no_data';
      if (!this.#isWanted(url, answer)) continue;
      wanted++;
      if (this.#isListed(url, answer, this.#store.reach.of(url))) listed++;
    }
    return wanted === 0 ? 0 : listed / wanted;
  }
}
