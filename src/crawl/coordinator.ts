import { FAILING_STATUSES, skipped, type Answer } from '../model/answer.js';
import { describeCause } from '../model/causes.js';
import { Linker, type Arrival, type Entry, type Progress } from '../model/entry.js';
import type { Options } from '../model/options.js';
import { Stop } from '../model/stop.js';
import { expectsFile, expectsPage, type Expectation, type PageResult } from '../model/task.js';
import { countFaults } from '../model/verdict.js';
import { count, number } from '../model/wording.js';
import type { Store } from '../store/store.js';
import { folderOf, originOf, type ResolvedUrl } from '../uri/resolve.js';
import type { InFlight } from './in-flight.js';
import type { SessionKeeper } from './login/keeper.js';
import { Lookahead, MOST_AHEAD } from './lookahead.js';
import type { CrawlParts } from './parts.js';
import { Prober } from './probes.js';
import { Recorder } from './recorder.js';
import type { Robots } from './robots.js';
import { TrapBudget } from './traps/budget.js';

const SEED = { depth: 0, hops: 0, referrer: '', linker: Linker.List };
/** Enough waiting work to keep several hosts busy, and little enough to keep memory flat. */
const WINDOW_PER_CONNECTION = 4;
/** Answers are recorded in order, so this many may wait in memory for a slow one. */
const MOST_UNRECORDED = 512;
const CONFIRMED_AT_ONCE = 1000;
const FAILURES_BEFORE_DOUBT = 20;

interface Visit {
  entry: Entry;
  result?: PageResult;
}

/**
 * Decides what is requested and when. It goes breadth first and records each depth before the next,
 * so that depth is the shortest path and a capped crawl picks the same pages every time.
 */
export class Coordinator {
  readonly prober: Prober;
  readonly budget: TrapBudget;
  /** A robots.txt could not be read, so the sitemaps that it names are unknown. */
  lacksRobots = false;
  readonly #parts: CrawlParts;
  readonly #options: Options;
  readonly #store: Store;
  readonly #inFlight: InFlight;
  readonly #recorder: Recorder;
  readonly #lookahead: Lookahead;
  readonly #unlinked: () => Promise<Entry[]>;
  /** The URLs that were requested and are not yet recorded, in the order of the crawl. */
  readonly #unrecorded: Visit[] = [];
  #keeper: SessionKeeper | undefined;
  readonly #tally = { done: 0, documents: 0, pages: 0, pagesInFlight: 0, findings: 0, failuresInARow: 0 };

  /** `unlinked` is asked what else to request whenever no link is left, until it returns nothing. */
  constructor(parts: CrawlParts, unlinked = (): Promise<Entry[]> => Promise.resolve([])) {
    this.#unlinked = unlinked;
    const { options, store, site, refusals } = (this.#parts = parts);
    this.#options = options;
    this.#store = store;
    this.#inFlight = parts.inFlight;
    this.prober = new Prober(parts);
    this.budget = new TrapBudget(options, (url) => store.urls.entryOf(url));
    this.#recorder = new Recorder(store, site, this.budget, {
      followsLinks: options.pages === undefined,
      maxHops: options.limits.redirects,
      withhold: (url, expect, linker) => refusals.refusalToAct(url, expect, linker),
    });
    this.#lookahead = new Lookahead(parts, this.budget, this.#recorder.history, (url) =>
      this.#fetch(url, 'page'),
    );
  }

  get robots(): Robots {
    return this.#parts.robots;
  }

  get throttled(): number {
    return this.#parts.requester.throttled;
  }

  progress(): Progress {
    const { done, findings } = this.#tally;
    const { requester, seeds } = this.#parts;
    const seconds = Math.round(requester.paceOf(`${seeds.origins[0]}/`).wait / 1000);
    return {
      done,
      findings,
      waiting: this.#store.frontier.countWaiting(),
      pause: seconds > 1 ? `waiting ${seconds} s, as the site asks` : undefined,
    };
  }

  async run(): Promise<void> {
    try {
      await this.#run();
    } finally {
      // A crawl that was stopped still reports the answers that waited for a slower one.
      this.#recordFirst(-1);
    }
  }

  async #run(): Promise<void> {
    this.#inFlight.start(this.#prepare());
    await this.#inFlight.drain();
    do await this.#crawl();
    while (await this.#addUnlinked());
    if (await this.#sessionEndedMeanwhile()) this.#store.frontier.reopenMissing();
    do await this.#crawl();
    while (await this.#confirmFailures());
    await this.prober.markMissingPages();
    if (this.#options.pages !== undefined || this.#parts.seeds.isPlan) return;
    await this.prober.proveSuggestions();
    await this.prober.findOtherSpellings();
  }

  /** Requests a page that the crawl has read a second time, as a new visitor if the site allows it. */
  readonly requestAgain = async (url: string): Promise<PageResult | undefined> => {
    const entry = this.#store.urls.entryOf(url);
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

  /** Returns whether there was anything to add. */
  async #addUnlinked(): Promise<boolean> {
    const entries = this.#tally.pages < (this.#options.max_pages ?? Infinity) ? await this.#unlinked() : [];
    for (const entry of entries) {
      this.#store.frontier.add([entry.url], [entry.expect], entry);
      this.budget.noteLinks([entry.url], entry.linker);
    }
    return entries.length > 0;
  }

  /** Lets the budget choose among the next depth's URLs and those that were put aside. Returns whether any URL waits. */
  #planRound(): boolean {
    const { frontier } = this.#store;
    for (const entry of frontier.nextWave())
      if (!this.budget.isFree(entry) && !this.#parts.refusals.refusalOf(entry)) this.budget.offer(entry);
    for (const { url, expect } of this.budget.admit(frontier.isEmpty)) frontier.reopen(url, expect);
    return !frontier.isEmpty;
  }

  async #crawl(): Promise<void> {
    while (this.#planRound()) {
      let wave: Arrival = SEED;
      for (const entry of this.#store.frontier.nextWave()) {
        wave = entry;
        const pattern = this.budget.patternHolding(entry.url);
        if (pattern) {
          this.#store.urls.settle(entry.url, skipped('sampled', { pattern }));
          continue;
        }
        const refusal = this.#parts.refusals.refusalOf(entry);
        await this.#inFlight.waitWhile(() => !refusal && this.#mustWait(entry));
        if (refusal) this.#record(entry, { answer: refusal });
        else if (this.#isPastMaxPages(entry, 0)) this.#record(entry, { answer: skipped('max_pages') });
        else this.#inFlight.start(this.#visit(entry));
      }
      await (this.#mayLookAhead(wave) ? this.#lookahead.during(wave) : this.#inFlight.drain());
    }
  }

  /** Not where a limit, a start URL's redirect or a session may yet decide against a page. */
  #mayLookAhead({ depth }: Arrival): boolean {
    const { max_pages, max_depth, limits } = this.#options;
    const isCapped =
      (max_pages ?? max_depth) !== undefined || this.#tally.documents + MOST_AHEAD * 2 > limits.pages;
    return depth > 0 && !isCapped && !this.#keeper;
  }

  async #sessionEndedMeanwhile(): Promise<boolean> {
    if (this.#keeper) this.#inFlight.start(this.#keeper.renew());
    await this.#inFlight.drain();
    return this.#parts.session.generation > 1;
  }

  /** Asks once more for some of the URLs whose failure may be the link's fault. Gives whether there were any. */
  async #confirmFailures(): Promise<boolean> {
    const entries = this.#store.urls.unconfirmed(FAILING_STATUSES, CONFIRMED_AT_ONCE);
    const confirm = async (entry: Entry): Promise<PageResult> => {
      const result = await this.#parts.requester.request(entry.url, entry.expect, { isLastTry: true });
      this.#inFlight.signal.throwIfAborted();
      if (result.answer.outcome === 'failed')
        result.answer.isConfirmed = FAILING_STATUSES.includes(result.answer.status ?? 0);
      this.#parts.journal.save(entry.url, entry.expect, result);
      return result;
    };
    for (const entry of entries) {
      await this.#inFlight.waitWhile(() => this.#inFlight.size >= this.#options.concurrency);
      this.#inFlight.start(this.#inOrder(entry, confirm(entry)).then(() => {}));
    }
    await this.#inFlight.drain();
    return entries.length > 0;
  }

  /** Whether a page counts against a limit is known only from its answer, so near one the next must wait. */
  #mustWait(entry: Entry): boolean {
    const { size } = this.#inFlight;
    const pending = this.#unrecorded.length;
    const { pagesInFlight, documents } = this.#tally;
    return (
      size >= this.#options.concurrency * WINDOW_PER_CONNECTION ||
      pending >= MOST_UNRECORDED ||
      (pending > 0 && documents + pending >= this.#options.limits.pages) ||
      (pagesInFlight > 0 && this.#isPastMaxPages(entry, pagesInFlight))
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
    const start = seeds.pages.find((url) => !refusals.refusalToAct(url, 'page'));
    await this.prober.probeMissing(start ?? (`${seeds.origins[0]}/` as ResolvedUrl));
  }

  #add(urls: ResolvedUrl[], expect: Expectation): void {
    this.#store.frontier.add(
      urls,
      urls.map(() => expect),
      SEED,
    );
  }

  async #findSitemaps(origin: string): Promise<void> {
    const { url, result, rules } = await this.#parts.robots.fileFor(`${origin}/`);
    this.#inFlight.signal.throwIfAborted();
    this.lacksRobots ||= rules === undefined;
    if (result.verdict?.urlsChecked && !this.#store.urls.entryOf(url)) {
      this.#add([url], 'robots');
      this.#record({ ...SEED, url, expect: 'robots' }, result);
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
    const { url, expect } = entry;
    const { pages: cap } = this.#options.limits;
    if (!expectsFile(expect) && this.#tally.documents >= cap) {
      throw new Stop('page_cap', `The crawl reached its cap of ${count(cap, 'page')} (limits.pages).`);
    }
    const result = await this.#inOrder(entry, this.#lookahead.take(entry) ?? this.#fetch(url, expect));
    if (!result.answer.cause?.code.startsWith('robots_')) await this.#watchHealth(result.answer);
  }

  async #fetch(url: ResolvedUrl, expect: Expectation): Promise<PageResult> {
    const { journal, robots, requester, session } = this.#parts;
    const result = await journal.resultOf(url, expect, async () => {
      const refusal = await robots.refusalOf(url);
      const fresh = refusal ? { answer: refusal } : await (this.#keeper ?? requester).request(url, expect);
      // An abandoned request fails for our reasons, not the site's.
      this.#inFlight.signal.throwIfAborted();
      return fresh;
    });
    session.noteRedirect(url, result.answer.location);
    return result;
  }

  /** Waits for an answer, and records it once all that were requested before it are recorded. */
  async #inOrder(entry: Entry, request: Promise<PageResult>): Promise<PageResult> {
    const visit: Visit = { entry };
    this.#unrecorded.push(visit);
    if (expectsPage(entry.expect)) this.#tally.pagesInFlight++;
    const result = await request;
    this.#inFlight.signal.throwIfAborted();
    visit.result = result;
    if (this.#unrecorded[0] !== visit) this.#lookahead.noteLinks(entry, result);
    this.#recordFirst(this.#unrecorded.findIndex((other) => !other.result));
    return result;
  }

  /** Records the first `count` of the visits, or with -1 all of them, as far as they have their answers. */
  #recordFirst(count: number): void {
    for (const { entry, result } of this.#unrecorded.splice(0, count < 0 ? Infinity : count)) {
      if (expectsPage(entry.expect)) this.#tally.pagesInFlight--;
      if (result) this.#record(entry, result);
    }
  }

  #record(entry: Entry, result: PageResult): void {
    this.#recorder.record(entry, result);
    this.#count(result);
  }

  #count({ answer: { outcome, kind }, verdict }: PageResult): void {
    this.#tally.done++;
    this.#tally.findings += countFaults(verdict);
    if (outcome === 'checked') this.#tally.documents++;
    if (outcome === 'checked' && kind === 'html') this.#tally.pages++;
  }

  /** A site that has gone down must not use up the frontier. Its start URL tells that from one broken section. */
  async #watchHealth({ transient }: Answer): Promise<void> {
    this.#tally.failuresInARow = transient ? this.#tally.failuresInARow + 1 : 0;
    if (this.#tally.failuresInARow !== FAILURES_BEFORE_DOUBT) return;
    const { seeds, refusals, requester } = this.#parts;
    const start = [...seeds.pages, ...seeds.sitemaps].find((url) => !refusals.refusalToAct(url, 'page'));
    if (!start) return;
    const { answer: probe } = await requester.request(start, 'asset');
    if (probe.transient && probe.cause) {
      throw new Stop(
        'site_unavailable',
        `The site stopped answering: ${number(FAILURES_BEFORE_DOUBT)} URLs in a row failed, and for the start URL ${describeCause(probe.cause)}.`,
      );
    }
    this.#tally.failuresInARow = 0;
  }
}
