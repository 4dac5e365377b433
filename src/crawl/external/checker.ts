import pLimit from 'p-limit';
import type { Options } from '../../config/options.js';
import { failed, skipped, type Answer } from '../../document/answer.js';
import { isOffLimits, isPrivateHost, publicLookup } from '../../document/load/addresses.js';
import { HttpClient } from '../../document/load/http-client.js';
import type { Setup } from '../../document/setup.js';
import type { PageResult } from '../../document/task.js';
import { readCertificates } from '../../document/web.js';
import type { Progress } from '../../graph/entry.js';
import type { ExternalUrl, ExternalUrls } from '../../graph/external-urls.js';
import type { Journal } from '../../graph/journal/journal.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { addTo } from '../../maps.js';
import { describeReason, type Reason } from '../../messages/reasons.js';
import { count } from '../../messages/wording.js';
import { compareText } from '../../strings.js';
import { Site } from '../../uri/site.js';
import type { InFlight } from '../in-flight.js';
import type { Workspace } from '../parts.js';
import { ask } from './ask.js';
import { SuccessCache } from './cache.js';
import { guardsFor } from './guards.js';
import { ExternalHost } from './host.js';

const HOSTS_AT_ONCE = 64;
const URLS_OF_A_HOST_AT_ONCE = 100;
const CONTROL_HOSTS = 3;
/** A proxy answers with these statuses when it cannot reach a host, or does not let the request through. */
const GATEWAY_STATUSES = [407, 502, 503, 504];

function showsNetwork({ status, reason }: Answer): boolean {
  return status === undefined
    ? reason?.code.endsWith('_certificate') === true && reason.code !== 'untrusted_certificate'
    : !GATEWAY_STATUSES.includes(status);
}

/** The files that external checks need. They are read before the site is checked, so that a bad file fails at once. */
export interface Access {
  cache?: SuccessCache;
  ca?: string;
}

export async function prepareAccess({ external_cache, ca_file }: Options): Promise<Access> {
  return {
    cache: external_cache === undefined ? undefined : await SuccessCache.open(external_cache),
    ca: ca_file && readCertificates(ca_file),
  };
}

/** Requests each external URL once. Hosts do not wait for each other, and each hop of a redirect is a URL of its own. */
export class ExternalChecker {
  /** Why the result cannot be trusted. */
  distrust: string | undefined;
  readonly #options: Options;
  readonly #site: Site;
  readonly #home: string | undefined;
  readonly #urls: ExternalUrls;
  readonly #inFlight: InFlight;
  readonly #journal: Journal | undefined;
  readonly #access: Access;
  readonly #refusalOf: (external: ExternalUrl) => Answer | undefined;
  readonly #limit = pLimit(HOSTS_AT_ONCE);
  readonly #hosts = new Map<string, ExternalHost>();
  readonly #waiting = new Map<string, ExternalUrl[]>();
  readonly #served = new Set<string>();
  readonly #silentHosts = new Map<string, Reason | undefined>();
  #hasNetwork = false;
  #mayGoPrivate = false;
  #queued = 0;
  #done = 0;

  constructor(
    { options, site, origins }: Setup,
    ruleSet: RuleSet,
    { graph, inFlight, secrets }: Workspace,
    access: Access,
    journal?: Journal,
  ) {
    this.#options = options;
    this.#site = new Site(site);
    this.#home = origins[0] ?? options.base_url;
    this.#urls = graph.external;
    this.#journal = journal;
    this.#inFlight = inFlight;
    this.#access = access;
    this.#refusalOf = guardsFor(options, ruleSet, secrets);
  }

  progress(before: Progress): Progress {
    return { ...before, done: before.done + this.#done, waiting: before.waiting + this.#queued - this.#done };
  }

  async run(): Promise<void> {
    this.#mayGoPrivate = this.#home !== undefined && (await isPrivateHost(new URL(this.#home).hostname));
    // `--insecure` applies only to the site itself, and not to external links.
    const client = new HttpClient(
      { ...this.#options, insecure: false },
      this.#access.ca,
      this.#mayGoPrivate ? undefined : publicLookup,
    );
    try {
      for (const external of this.#urls.all()) this.#enqueue(external);
      // The hosts with the most work start first.
      for (const [host] of [...this.#waiting].sort(([, a], [, b]) => b.length - a.length))
        this.#serve(host, client);
      await this.#inFlight.drain();
      this.#inFlight.start(this.#doubtNetwork(client));
      await this.#inFlight.drain();
    } finally {
      await client.close();
      await this.#access.cache?.save();
    }
  }

  #enqueue(external: ExternalUrl): void {
    addTo(this.#waiting, new URL(external.url).host, external);
    this.#queued++;
  }

  #serve(name: string, client: HttpClient): void {
    if (this.#served.has(name)) return;
    this.#served.add(name);
    const serve = async (): Promise<void> => {
      this.#inFlight.signal.throwIfAborted();
      const { hostname } = new URL(`http://${name}`);
      const host = this.#hosts.get(name) ?? new ExternalHost(hostname, this.#options, this.#inFlight.signal);
      this.#hosts.set(name, host);
      let isPrivate: Promise<boolean> | undefined;
      const visit = async (external: ExternalUrl): Promise<void> => {
        let answer = this.#refusalOf(external) ?? this.#access.cache?.answerOf(external.url);
        if (!answer && !this.#mayGoPrivate && (await (isPrivate ??= isOffLimits(hostname))))
          answer = skipped('private_address');
        const request = async (): Promise<PageResult> => {
          const fresh = await host.request(() => ask(client, external.url, this.#options));
          this.#inFlight.signal.throwIfAborted();
          return { answer: this.#noted(name, external.url, fresh) };
        };
        answer ??= (await (this.#journal?.resultOf(external.url, 'external', request) ?? request())).answer;
        this.#inFlight.signal.throwIfAborted();
        this.#record(external, answer, client);
      };
      const waiting = this.#waiting.get(name) ?? [];
      while (waiting.length > 0) await Promise.all(waiting.splice(0, URLS_OF_A_HOST_AT_ONCE).map(visit));
      this.#served.delete(name);
    };
    this.#inFlight.start(this.#limit(serve));
  }

  #noted(host: string, url: string, answer: Answer): Answer {
    this.#access.cache?.note(url, answer);
    if (showsNetwork(answer)) this.#hasNetwork = true;
    else if (!this.#silentHosts.has(host)) this.#silentHosts.set(host, answer.reason);
    return answer;
  }

  #record(external: ExternalUrl, answer: Answer, client: HttpClient): void {
    const { url, expect, hops } = external;
    external.answer = answer;
    this.#done++;
    const { location } = answer;
    if (!location || this.#site.owns(new URL(location))) return;
    const next = this.#urls.add(location, expect === 'action' ? 'page' : expect, hops + 1, url);
    if (!next) return;
    this.#enqueue(next);
    this.#serve(new URL(location).host, client);
  }

  /**
   * Checks whether this machine is cut off from the network. One silent host is that host's own failure. If all hosts
   * are silent, a few URLs that worked before are requested again to find out.
   */
  async #doubtNetwork(client: HttpClient): Promise<void> {
    if (this.#hasNetwork || this.#silentHosts.size === 0) return;
    const all = this.#urls.all();
    const worked = all.filter(({ answer }) => answer?.outcome === 'present');
    const controls = new Map(worked.map(({ url }) => [new URL(url).host, url]));
    for (const [host, url] of [...controls].slice(0, CONTROL_HOSTS))
      if (!this.#hasNetwork) this.#noted(host, url, (await ask(client, url, this.#options)).answer);
    this.#inFlight.signal.throwIfAborted();
    if (this.#hasNetwork || this.#silentHosts.size < 2) return;
    const [host, reason] = [...this.#silentHosts].sort(([a], [b]) => compareText(a, b))[0] ?? [];
    this.distrust = `None of ${count(this.#silentHosts.size, 'other host')} answered, so this machine may be cut off from them. For ${host}, ${reason ? describeReason(reason) : ''}.`;
    for (const external of all)
      if (external.answer?.outcome === 'failed') external.answer = failed({ code: 'cut_off' });
  }
}
