import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Browser, BrowserContext, CDPSession, Page, Request, Route } from 'playwright-core';
import type { Options } from '../../../config/options.js';
import { messageOf } from '../../../errors.js';
import { Refusal } from '../../../messages/reasons.js';
import type { HttpTask, Withheld } from '../../task.js';
import { userAgentOf } from '../http-client.js';
import { maxBytes, tooLarge, type Document, type Rendered } from '../loaded.js';
import { launchChromium } from './chromium.js';
import { fetchResource, type Network } from './resources.js';
import { forwardingModule, ScriptCache } from './scripts.js';

const QUIET_MS = 500;
const POLL_MS = 100;
/**
 * A page whose main thread is busy for more than this share of the time is still building itself. An animation takes
 * far less.
 */
const BUSY_SHARE = 0.25;

// These scripts run in the page. A clock or an animation changes no link, so it does not keep a page from settling.
const LINK_SIGNATURE = `Array.from(document.querySelectorAll('[href], [src]'), (node) => node.getAttribute('href') ?? node.getAttribute('src')).join().length`;
const SERIALIZE = `(() => {
  const rootsIn = (node) => Array.from(node.querySelectorAll('*')).flatMap(({ shadowRoot }) => (shadowRoot ? [shadowRoot, ...rootsIn(shadowRoot)] : []));
  return document.documentElement.getHTML({ shadowRoots: rootsIn(document) });
})()`;

/** One page in the browser. The crawl has already fetched its HTML, so that is not requested again. */
class Visit {
  readonly #task: HttpTask;
  readonly #network: Network;
  readonly #document: Document;
  readonly #scripts: ScriptCache;
  #isOpened = false;
  #loading = 0;
  #lastActivity = 0;
  #leavesFor: string | undefined;
  #lacksData = false;
  #isCallRefused: boolean | undefined;
  readonly #withheld: Withheld[] = [];
  readonly #setCookies: string[] = [];

  constructor(task: HttpTask, document: Document, network: Network, scripts: ScriptCache) {
    this.#scripts = scripts;
    this.#task = task;
    this.#document = document;
    this.#network = network;
  }

  async render(
    context: BrowserContext,
    encoding: string,
    waitMs: number,
    waitFor?: string,
  ): Promise<Rendered> {
    const page = await context.newPage();
    await context.route('**/*', (route) =>
      this.#answer(route, page, encoding).catch(() => route.abort().catch(() => {})),
    );
    await context.routeWebSocket(/./, (socket) => socket.close());
    const devTools = await context.newCDPSession(page);
    await devTools.send('Performance.enable');
    await page.goto(this.#task.url, { waitUntil: 'commit', timeout: 0 });
    const isSettled = await this.#settle(page, devTools, waitMs, waitFor);
    return {
      html: String(await page.evaluate(SERIALIZE)),
      leavesFor: this.#leavesFor,
      withheld: this.#withheld,
      lacksData: this.#lacksData,
      isCallRefused: this.#isCallRefused,
      isSettled,
      setCookies: this.#setCookies,
    };
  }

  /**
   * Waits until the page has loaded, its links have stopped changing and its main thread is idle. Returns whether
   * that happened within `waitMs`.
   */
  async #settle(page: Page, devTools: CDPSession, waitMs: number, waitFor?: string): Promise<boolean> {
    const isReady = `document.readyState === 'complete' && document.querySelector(${JSON.stringify(waitFor ?? ':root')}) !== null`;
    let last = { signature: undefined as unknown, at: performance.now(), workedMs: 0 };
    for (const end = last.at + waitMs; last.at < end; await sleep(POLL_MS)) {
      const signature: unknown = await page.evaluate(`${isReady} && ${LINK_SIGNATURE}`);
      const { metrics } = await devTools.send('Performance.getMetrics');
      const workedMs = 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0);
      const at = performance.now();
      const isBusy = workedMs - last.workedMs > (at - last.at) * BUSY_SHARE;
      if (signature === false || signature !== last.signature || isBusy || this.#loading > 0)
        this.#lastActivity = at;
      if (at - this.#lastActivity >= QUIET_MS) return true;
      last = { signature, at, workedMs };
    }
    return false;
  }

  async #answer(route: Route, page: Page, encoding: string): Promise<void> {
    const request = route.request();
    if (request.isNavigationRequest()) {
      if (!this.#isOpened) {
        this.#isOpened = true;
        return route.fulfill({ body: this.#document.bytes, contentType: `text/html; charset=${encoding}` });
      }
      // Frames and script redirects load other pages, and the coordinator decides whether to request those. A 204
      // response leaves this page in place.
      if (request.frame() === page.mainFrame() && request.method() === 'GET')
        this.#leavesFor ??= request.url();
      return route.fulfill({ status: 204 });
    }
    this.#loading++;
    try {
      const resource = await this.#scripts.get(request, () =>
        fetchResource(request, this.#task, this.#network),
      );
      if (resource && 'status' in resource) this.#noteStatus(request, resource.status);
      if (resource && 'unsafeReason' in resource) this.#withheld.push(resource);
      else this.#setCookies.push(...(resource?.headers['set-cookie']?.split('\n') ?? []));
      await (resource && 'status' in resource
        ? route.fulfill(forwardingModule(request, resource))
        : route.abort());
    } catch (error) {
      this.#noteStatus(request, undefined);
      throw error;
    } finally {
      this.#loading--;
      this.#lastActivity = performance.now();
    }
  }

  /**
   * Notes a failed request. An unreachable external host is ignored, because it is usually a tracker that no link
   * depends on.
   */
  #noteStatus(request: Request, status: number | undefined): void {
    const isOwn = this.#network.site.owns(new URL(request.url()));
    if (status === undefined ? isOwn : status >= 500 || status === 429) this.#lacksData = true;
    else if (isOwn && (status === 401 || status === 403)) this.#isCallRefused = true;
  }
}

/** Runs pages' scripts in Chromium, each page in a context of its own. */
export class Renderer {
  readonly #options: Options;
  readonly #network: Network;
  readonly #scripts = new ScriptCache();
  /**
   * Tabs are limited to one per processor, because pages that compete for one would not finish their scripts in time.
   */
  readonly #tabs = pLimit(availableParallelism());
  #browser: Promise<Browser>;
  #isClosed = false;

  private constructor(options: Options, network: Network, browser: Browser) {
    this.#options = options;
    this.#network = network;
    this.#browser = Promise.resolve(browser);
  }

  static async start(options: Options, network: Network): Promise<Renderer> {
    return new Renderer(options, network, await launchChromium(options.browser_path));
  }

  render(task: HttpTask, document: Document, encoding: string): Promise<Rendered> {
    return this.#tabs(() => this.#render(task, document, encoding));
  }

  async #render(task: HttpTask, document: Document, encoding: string): Promise<Rendered> {
    const { timeout, render_wait, render_wait_for, limits } = this.#options;
    const context = await (
      await this.#running()
    ).newContext({ userAgent: userAgentOf(this.#options), serviceWorkers: 'block', acceptDownloads: false });
    const done = new AbortController();
    const deadline = sleep(timeout * 1000, undefined, { signal: done.signal }).then(() => {
      throw new Refusal('browser_hung', { seconds: timeout });
    });
    try {
      const visit = new Visit(task, document, this.#network, this.#scripts).render(
        context,
        encoding,
        Math.min(render_wait, timeout / 2) * 1000,
        render_wait_for,
      );
      const rendered = await Promise.race([visit, deadline]);
      if (rendered.html.length > maxBytes(limits)) throw tooLarge(limits);
      return rendered;
    } catch (error) {
      throw error instanceof Refusal
        ? error
        : new Refusal('browser_failed', { message: messageOf(error).replace(/\n.*/s, '') });
    } finally {
      done.abort();
      await context.close().catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#browser.then((browser) => browser.close()).catch(() => {});
  }

  /** Returns the browser. If it has died, it is relaunched only once, however many pages notice. */
  #running(): Promise<Browser> {
    return (this.#browser = this.#browser.then((browser) =>
      browser.isConnected() || this.#isClosed ? browser : launchChromium(this.#options.browser_path),
    ));
  }
}
