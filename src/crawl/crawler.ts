import type { Options } from '../config/options.js';
import { FAILING_STATUSES, skipped, type Answer } from '../document/answer.js';
import { expectsFile, expectsPage, type Expectation, type PageResult } from '../document/task.js';
import { ReferrerKind, type Discovery, type Entry, type Progress } from '../graph/entry.js';
import { countAboveAdvice } from '../lint/result.js';
import { describeReason } from '../messages/reasons.js';
import { count, number } from '../messages/wording.js';
import { Stop } from '../stop.js';
import { folderOf, originOf, type ResolvedUrl } from '../uri/resolve.js';
import { Forecast } from './forecast.js';
import type { InFlight } from './in-flight.js';
import type { SessionKeeper } from './login/keeper.js';
import type { CrawlParts } from './parts.js';
import { Prober } from './probes.js';
import { Recorder } from './recorder.js';
import type { Robots } from './robots.js';
import { MOST_EARLY, Scheduler } from './scheduler.js';
import { TrapBudget } from './traps/budget.js';

const SEED = { depth: 0, hops: 0, referrer: '', referrerKind: ReferrerKind.List };
const FAILURES_BEFORE_DOUBT = 20;

/**
 * Decides what is requested and when. It goes breadth first and records each depth before the next,
 * so that depth is the shortest path and a capped crawl picks the same pages every time.
 */
export class Crawler {
  readonly prober: Prober;
  readonly budget: TrapBudget;
  /** A robots.txt could not be read, so the sitemaps that it names are unknown. */
  lacksRobots = false;
  /** Whenever no link is left, this is asked for more URLs to request, until it returns none. */
  findUnlinked = (): Promise<Discovery[]> => Promise.resolve([]);
  readonly #parts: CrawlParts;
  readonly #options: Options;
  readonly #inFlight: InFlight;
  readonly #recorder: Recorder;
  readonly #forecast: Forecast;
  readonly #scheduler: Scheduler;
  #keeper: SessionKeeper | undefined;
  readonly #tally = { done: 0, documents: 0, pages: 0, findings: 0, failuresInARow: 0 };

  constructor(parts: CrawlParts) {
    const { options, graph, inFlight, requester, seeds } = (this.#parts = parts);
    this.#options = options;
    this.#inFlight = inFlight;
    this.prober = new Prober(parts);
    this.budget = new TrapBudget(options, (url) => graph.entryOf(url));
    this.#recorder = new Recorder(parts, this.budget);
    this.#forecast = new Forecast(parts, this.budget, this.#recorder.history);
    this.#scheduler = new Scheduler(inFlight, options.concurrency, {
      fetch: ({ url, expect }) => this.#fetch(url, expect),
      record: (entry, result) => this.#record(entry, result),
      preview: (page, result) => this.#forecast.preview(page, result),
      spareRequests: () => requester.paceOf(`${seeds.origins[0]}/`).spareRequests,
    });
  }

  get robots(): Robots {
    return this.#parts.robots;
  }

  get throttled(): number {
    return this.#parts.requester.throttled;
  }

  progress(): Progress {
    const { done, findings } = this.#tally;
    const { requester, seeds, graph } = this.#parts;
    const seconds = Math.round(requester.paceOf(`${seeds.origins[0]}/`).wait / 1000);
    return {
      done,
      findings,
      waiting: graph.waiting,
      pause: seconds > 1 ? `waiting ${seconds} s, as the site asks` : undefined,
    };
  }

  async run(): Promise<void> {
    try {
      await this.#run();
    } finally {
      this.#scheduler.recordWhatArrived();
    }
  }

  async #run(): Promise<void> {
    this.#inFlight.start(this.#prepare());
    await this.#inFlight.drain();
    // When no link is left, a traffic file or a baseline may name more URLs, whose links are followed in turn.
    do await this.#crawl();
    while (await this.#addUnlinked());
    await this.#recheckMissing();
    // A page that answers on its second try may have links too.
    do await this.#crawl();
    while (await this.#confirmFailures());
    await this.prober.markMissingPages();
    if (this.#options.pages !== undefined || this.#parts.seeds.isPlan) return;
    await this.prober.proveSuggestions();
    await this.prober.findOtherSpellings();
  }

  /** Requests a page a second time, as a new visitor if the site allows it. */
  readonly requestAgain = async (url: string): Promise<PageResult | undefined> => {
    const entry = this.#parts.graph.entryOf(url);
    if (entry?.answer?.status === undefined) return undefined;
    try {
      for (const isAnonymous of this.#keeper ? [false] : [true, false]) {
        const result = await this.#parts.requester.request(entry.url, entry.expect, { isAnonymous });
        if (result.answer.outcome === entry.answer.outcome) return result;
      }
    } catch (error) {
      this.#inFlight.stop(error);
    }
    return undefined;
  };

  /** Adds the URLs that `findUnlinked` returns to the frontier. Returns whether there were any. */
  async #addUnlinked(): Promise<boolean> {
    const entries =
      this.#tally.pages < (this.#options.max_pages ?? Infinity) ? await this.findUnlinked() : [];
    for (const entry of entries) {
      this.#parts.frontier.addUrl(entry.url, entry.expect, entry);
      this.budget.noteLinks([entry.url], entry.referrerKind);
    }
    return entries.length > 0;
  }

  /**
   * Lets the trap budget choose among the URLs of the next wave and those that it held back earlier. Returns whether
   * any URL is waiting.
   */
  #planRound(): boolean {
    const { graph, frontier, refusals } = this.#parts;
    for (const entry of frontier.nextWave())
      if (!this.budget.isFree(entry) && !refusals.refusalOf(entry)) this.budget.hold(entry);
    for (const entry of this.budget.admit(graph.waiting === 0)) frontier.reopen(entry);
    return graph.waiting > 0;
  }

  async #crawl(): Promise<void> {
    const { graph, frontier, refusals } = this.#parts;
    const scheduler = this.#scheduler;
    while (this.#planRound()) {
      let depth = 0;
      for (const entry of frontier.nextWave()) {
        depth = entry.depth;
        const pattern = this.budget.patternHolding(entry.url);
        if (pattern) {
          graph.settle(entry.id, skipped('sampled', { pattern }));
          continue;
        }
        const refusal = refusals.refusalOf(entry);
        await this.#inFlight.waitWhile(() => !refusal && this.#mustWait(entry));
        if (refusal) this.#record(entry, { answer: refusal });
        else if (this.#isPastMaxPages(entry, 0)) this.#record(entry, { answer: skipped('max_pages') });
        else this.#inFlight.start(this.#visit(entry));
      }
      await scheduler.finishWave(
        this.#mayRequestEarly(depth)
          ? this.#forecast.after(depth, (url) => scheduler.hasRequestedEarly(url))
          : undefined,
      );
    }
  }

  /** No page is requested early while a limit, a start URL's redirect or a login session could still rule it out. */
  #mayRequestEarly(depth: number): boolean {
    const { max_pages, max_depth, limits } = this.#options;
    const isCapped =
      (max_pages ?? max_depth) !== undefined || this.#tally.documents + MOST_EARLY * 2 > limits.pages;
    return depth > 0 && !isCapped && !this.#keeper;
  }

  /**
   * Some sites answer 404 to a visitor who is not logged in. So the missing pages are requested again if the session
   * may have ended meanwhile, in this run or in the one that it continues.
   */
  async #recheckMissing(): Promise<void> {
    if (!this.#keeper) return;
    const { graph, session, journal } = this.#parts;
    this.#inFlight.start(this.#keeper.renew());
    await this.#inFlight.drain();
    for (const entry of session.generation > 1 || journal?.isContinued ? graph.entries('missing') : []) {
      await this.#inFlight.waitWhile(() => this.#scheduler.isFull);
      this.#inFlight.start(this.#visit(entry));
    }
    await this.#inFlight.drain();
  }

  /**
   * Requests once more the URLs whose error status suggests that the link itself is broken. Returns whether there were
   * any.
   */
  async #confirmFailures(): Promise<boolean> {
    const entries = [...this.#parts.graph.entries('failed')].filter(
      ({ expect, answer }) =>
        expect !== 'guessed-sitemap' &&
        FAILING_STATUSES.includes(answer?.status ?? 0) &&
        answer?.isConfirmed === undefined,
    );
    const confirm = async (entry: Entry): Promise<PageResult> => {
      const result = await this.#parts.requester.request(entry.url, entry.expect, { isLastTry: true });
      this.#inFlight.signal.throwIfAborted();
      if (result.answer.outcome === 'failed')
        result.answer.isConfirmed = FAILING_STATUSES.includes(result.answer.status ?? 0);
      this.#parts.journal?.save(entry.url, entry.expect, result);
      return result;
    };
    for (const entry of entries) {
      await this.#inFlight.fewerThan(this.#options.concurrency);
      this.#inFlight.start(this.#scheduler.request(entry, confirm(entry)).then(() => {}));
    }
    await this.#inFlight.drain();
    return entries.length > 0;
  }

  /**
   * Whether the next request must wait. Only a page's answer shows whether the page counts against a limit, so near a
   * limit the crawl waits for the answers that are outstanding.
   */
  #mustWait(entry: Entry): boolean {
    const { isFull, unrecorded, unrecordedPages } = this.#scheduler;
    return (
      isFull ||
      (unrecorded > 0 && this.#tally.documents + unrecorded >= this.#options.limits.pages) ||
      (unrecordedPages > 0 && this.#isPastMaxPages(entry, unrecordedPages))
    );
  }

  #isPastMaxPages({ expect }: Entry, pending: number): boolean {
    return expectsPage(expect) && this.#tally.pages + pending >= (this.#options.max_pages ?? Infinity);
  }

  async #prepare(): Promise<void> {
    const { seeds, refusals } = this.#parts;
    const { login } = this.#options;
    this.#add(seeds.pages, 'page');
    this.#add(seeds.sitemaps, 'sitemap');
    if (login) {
      this.#keeper = new (await import('./login/keeper.js')).SessionKeeper(this.#parts, login);
      await this.#keeper.start();
    }
    if (this.#options.find_sitemaps && this.#options.pages === undefined && seeds.sitemaps.length === 0)
      for (const origin of seeds.origins) await this.#findSitemaps(origin);
    const start = seeds.pages.find((url) => !refusals.refusalIfUnsafe(url, 'page'));
    await this.prober.probeMissing(start ?? (`${seeds.origins[0]}/` as ResolvedUrl));
  }

  #add(urls: ResolvedUrl[], expect: Expectation): void {
    for (const url of urls) this.#parts.frontier.addUrl(url, expect, SEED);
  }

  async #findSitemaps(origin: string): Promise<void> {
    const { graph, robots } = this.#parts;
    const { url, result, rules } = await robots.fileFor(`${origin}/`);
    this.#inFlight.signal.throwIfAborted();
    this.lacksRobots ||= rules === undefined;
    if (result.lintResult?.urlsChecked && !graph.entryOf(url)) {
      this.#add([url], 'robots');
      this.#record(graph.entryAt(graph.urls.idOf(url)), result);
    }
    if (result.answer.outcome === 'failed' && result.answer.status === undefined) return;
    const folders = [
      `${origin}/`,
      ...this.#parts.seeds.typed.filter((start) => originOf(start) === origin).map(folderOf),
    ];
    const guesses = folders.map((folder) => `${folder}sitemap.xml` as ResolvedUrl);
    this.#add(
      guesses.filter((guess) => !result.links?.targets.includes(guess)),
      'guessed-sitemap',
    );
  }

  async #visit(entry: Entry): Promise<void> {
    const { pages: cap } = this.#options.limits;
    if (!expectsFile(entry.expect) && this.#tally.documents >= cap) {
      throw new Stop('page_cap', `The crawl reached its cap of ${count(cap, 'page')} (limits.pages).`);
    }
    const result = await this.#scheduler.request(entry);
    if (!result.answer.reason?.code.startsWith('robots_')) await this.#watchHealth(result.answer);
  }

  async #fetch(url: ResolvedUrl, expect: Expectation): Promise<PageResult> {
    const { journal, robots, requester, session } = this.#parts;
    const request = async (): Promise<PageResult> => {
      const refusal = await robots.refusalOf(url);
      const fresh = refusal ? { answer: refusal } : await (this.#keeper ?? requester).request(url, expect);
      // An abandoned request fails because the run stopped and not because of the site, so its result is not saved.
      this.#inFlight.signal.throwIfAborted();
      return fresh;
    };
    const result = await (journal?.resultOf(url, expect, request) ?? request());
    session.noteRedirect(url, result.answer.location);
    return result;
  }

  #record(entry: Entry, result: PageResult): void {
    this.#recorder.record(entry, result);
    this.#count(result);
  }

  #count({ answer: { outcome, kind }, lintResult }: PageResult): void {
    this.#tally.done++;
    this.#tally.findings += countAboveAdvice(lintResult);
    if (outcome === 'checked') this.#tally.documents++;
    if (outcome === 'checked' && kind === 'html') this.#tally.pages++;
  }

  /**
   * Stops the crawl if the site has gone down, so that the rest of the frontier is not used up on failures. After many
   * failures in a row it requests the start URL, which tells an outage from one broken section.
   */
  async #watchHealth({ transient }: Answer): Promise<void> {
    this.#tally.failuresInARow = transient ? this.#tally.failuresInARow + 1 : 0;
    if (this.#tally.failuresInARow !== FAILURES_BEFORE_DOUBT) return;
    const { seeds, refusals, requester } = this.#parts;
    const start = [...seeds.pages, ...seeds.sitemaps].find((url) => !refusals.refusalIfUnsafe(url, 'page'));
    if (!start) return;
    const { answer: probe } = await requester.request(start, 'asset');
    if (probe.transient && probe.reason) {
      throw new Stop(
        'site_unavailable',
        `The site stopped answering: ${number(FAILURES_BEFORE_DOUBT)} URLs in a row failed, and for the start URL ${describeReason(probe.reason)}.`,
      );
    }
    this.#tally.failuresInARow = 0;
  }
}
