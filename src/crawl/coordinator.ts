import { skipped, type Answer } from '../model/answer.js';
import { describeCause } from '../model/causes.js';
import { isStart, type Entry, type Progress } from '../model/entry.js';
import type { Options } from '../model/options.js';
import { Stop } from '../model/stop.js';
import { expectsFile, expectsPage, type Executor, type Expectation, type PageResult } from '../model/task.js';
import { count, number } from '../model/wording.js';
import { unproven } from '../site/proof.js';
import type { Withhold } from '../store/frontier.js';
import type { Store } from '../store/store.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import type { InFlight } from './in-flight.js';
import { Recorder } from './recorder.js';
import { Refusals } from './refusals.js';
import { Requester } from './requester.js';
import { Robots } from './robots.js';
import type { Seeds } from './seeds.js';
import { Session } from './session.js';
import { trapIn } from './traps.js';

const SEED = { depth: 0, hops: 0, referrer: '' };
/** Enough waiting work to keep several hosts busy, and little enough to keep memory flat. */
const WINDOW_PER_CONNECTION = 4;
const FAILURES_BEFORE_DOUBT = 20;

/**
 * Decides what is requested and when. It goes breadth first and ends each depth before the next,
 * so that depth is the shortest path and a capped crawl picks the same pages every time.
 */
export class Coordinator {
  readonly requester: Requester;
  readonly robots: Robots;
  readonly #seeds: Seeds;
  readonly #site: Site;
  readonly #options: Options;
  readonly #store: Store;
  readonly #inFlight: InFlight;
  readonly #session: Session;
  readonly #refusals: Refusals;
  readonly #recorder: Recorder;
  readonly #tally = { done: 0, documents: 0, pages: 0, pagesInFlight: 0, findings: 0, failuresInARow: 0 };

  constructor(seeds: Seeds, options: Options, store: Store, executor: Executor, inFlight: InFlight) {
    const site = (this.#site = new Site(seeds.site));
    this.#seeds = seeds;
    this.#options = options;
    this.#store = store;
    this.#inFlight = inFlight;
    this.#session = new Session(seeds.origins);
    this.requester = new Requester(executor, this.#session, options, inFlight.signal);
    this.#refusals = new Refusals(options, store, seeds.typed);
    const withhold: Withhold = (url, expect) => this.#refusals.refusalToAct(url, expect);
    this.robots = new Robots(this.requester, site, {
      isIgnored: options.ignore_robots,
      mayAct: (url) => withhold(url, 'robots') !== undefined,
    });
    this.#recorder = new Recorder(store, site, {
      followsLinks: options.pages === undefined,
      maxHops: options.limits.redirects,
      withhold,
    });
  }

  progress(): Progress {
    const { done, findings } = this.#tally;
    const seconds = Math.round(this.requester.paceOf(`${this.#seeds.origins[0]}/`).wait / 1000);
    return {
      done,
      findings,
      waiting: this.#store.frontier.countWaiting(),
      pause: seconds > 1 ? `waiting ${seconds} s, as the site asks` : undefined,
    };
  }

  async run(): Promise<void> {
    const { frontier } = this.#store;
    if (this.#store.isResumed) this.#resume();
    this.#inFlight.start(this.#seed());
    await this.#inFlight.drain();
    while (!frontier.isEmpty) {
      for (const entry of frontier.nextWave()) {
        const refusal = this.#refusals.refusalOf(entry);
        await this.#inFlight.waitWhile(() => !refusal && this.#mustWait(entry));
        if (refusal) this.#record(entry, { answer: refusal });
        else if (this.#isPastMaxPages(entry, 0)) this.#record(entry, { answer: skipped('max_pages') });
        else this.#inFlight.start(this.#visit(entry));
      }
      await this.#inFlight.drain();
    }
    if (this.#options.pages === undefined) await this.#proveSuggestions();
  }

  /** A suggestion that is only a guess is tried on the site, once, through the same refusals as any URL. */
  async #proveSuggestions(): Promise<void> {
    const { urls, documents, probes } = this.#store;
    const probe = async (url: ResolvedUrl): Promise<void> => {
      const answer =
        (await this.robots.refusalOf(url)) ?? (await this.requester.request(url, 'suggestion')).answer;
      this.#inFlight.signal.throwIfAborted();
      probes.save(url, answer);
    };
    for (const page of documents.withGuesses()) {
      for (const [url] of unproven(page.verdict, page.base, this.#site)) {
        const entry: Entry = { url, expect: 'page', depth: 1, hops: 0, referrer: page.url };
        if (
          urls.entryOf(url) ||
          this.#refusals.scope.exclusionOf(entry) ||
          this.#refusals.refusalToAct(url, 'suggestion') ||
          trapIn(url, this.#options.limits) ||
          !probes.claim(url)
        )
          continue;
        await this.#inFlight.waitWhile(() => this.#inFlight.size >= this.#options.concurrency);
        this.#inFlight.start(probe(url));
      }
    }
    await this.#inFlight.drain();
  }

  /** Whether a page counts against a limit is known only from its answer, so near one the next must wait. */
  #mustWait(entry: Entry): boolean {
    const { size } = this.#inFlight;
    const { pagesInFlight, documents } = this.#tally;
    return (
      size >= this.#options.concurrency * WINDOW_PER_CONNECTION ||
      (size > 0 && documents + size >= this.#options.limits.pages) ||
      (pagesInFlight > 0 && this.#isPastMaxPages(entry, pagesInFlight))
    );
  }

  #isPastMaxPages({ expect }: Entry, pending: number): boolean {
    return expectsPage(expect) && this.#tally.pages + pending >= (this.#options.max_pages ?? Infinity);
  }

  async #seed(): Promise<void> {
    const { pages, sitemaps, origins } = this.#seeds;
    const add = (urls: ResolvedUrl[], expect: Expectation): void =>
      this.#store.frontier.add(
        urls,
        urls.map(() => expect),
        SEED,
      );
    add(pages, 'page');
    add(sitemaps, 'sitemap');
    if (!this.#options.find_sitemaps || this.#options.pages !== undefined || sitemaps.length > 0) return;

    for (const origin of origins) {
      const { url, result } = await this.robots.fileFor(`${origin}/`);
      this.#inFlight.signal.throwIfAborted();
      if (result.verdict?.urlsChecked && !this.#store.urls.entryOf(url)) {
        add([url], 'robots');
        this.#record({ ...SEED, url, expect: 'robots' }, result);
      }
      const guess = `${origin}/sitemap.xml` as ResolvedUrl;
      if (result.answer.outcome !== 'failed' || result.answer.status !== undefined)
        add(result.links?.targets.includes(guess) ? [] : [guess], 'guessed-sitemap');
    }
  }

  #resume(): void {
    this.#store.frontier.reopenTransient();
    for (const entry of this.#store.urls.entries()) {
      if (isStart(entry)) this.#refusals.scope.startAt(entry.url);
      this.#session.noteRedirect(entry.url, entry.answer?.location);
      if (entry.answer) this.#count({ answer: entry.answer });
    }
  }

  async #visit(entry: Entry): Promise<void> {
    const { url, expect } = entry;
    const { pages: cap } = this.#options.limits;
    if (!expectsFile(expect) && this.#tally.documents >= cap) {
      throw new Stop('page_cap', `The crawl reached its cap of ${count(cap, 'page')} (limits.pages).`);
    }
    if (expectsPage(expect)) this.#tally.pagesInFlight++;
    const refusal = await this.robots.refusalOf(url);
    const result = refusal ? { answer: refusal } : await this.requester.request(url, expect);
    // An abandoned request fails for our reasons, not the site's.
    this.#inFlight.signal.throwIfAborted();
    if (expectsPage(expect)) this.#tally.pagesInFlight--;
    this.#record(entry, result);
    if (!refusal) await this.#watchHealth(result.answer);
  }

  #record(entry: Entry, result: PageResult): void {
    this.#recorder.record(entry, result);
    this.#count(result);
  }

  #count({ answer: { outcome, kind }, verdict }: PageResult): void {
    this.#tally.done++;
    this.#tally.findings += verdict?.findings.filter(({ severity }) => severity !== 'info').length ?? 0;
    if (outcome === 'checked') this.#tally.documents++;
    if (outcome === 'checked' && kind === 'html') this.#tally.pages++;
  }

  /** A site that has gone down must not use up the frontier. Its start URL tells that from one broken section. */
  async #watchHealth({ transient }: Answer): Promise<void> {
    this.#tally.failuresInARow = transient ? this.#tally.failuresInARow + 1 : 0;
    if (this.#tally.failuresInARow !== FAILURES_BEFORE_DOUBT) return;
    const { pages, sitemaps } = this.#seeds;
    const start = [...pages, ...sitemaps].find((url) => !this.#refusals.refusalToAct(url, 'page'));
    if (!start) return;
    const { answer: probe } = await this.requester.request(start, 'asset');
    if (probe.transient && probe.cause) {
      throw new Stop(
        'site_unavailable',
        `The site stopped answering: ${number(FAILURES_BEFORE_DOUBT)} URLs in a row failed, and for the start URL ${describeCause(probe.cause)}.`,
      );
    }
    this.#tally.failuresInARow = 0;
  }
}
