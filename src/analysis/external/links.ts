import type { Answer } from '../../document/answer.js';
import type { ExternalUrl } from '../../graph/external-urls.js';
import { follow } from '../../graph/redirects.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import {
  DEAD_ENDS,
  isPermanent,
  plainDestination,
  type DeadEnd,
  type Destination,
  type TargetFacts,
} from '../../lint/target.js';
import { describeReason, type ReasonCode } from '../../messages/reasons.js';
import type { Site } from '../../uri/site.js';
import type { Unverified } from '../schema.js';
import { EXTERNAL_STATUSES, type ExternalStatus } from './status.js';

const LEFT_OUT_ON_PURPOSE: ReasonCode[] = ['excluded', 'ignored', 'placeholder'];

function statusOf({ redirects: [first], missing }: TargetFacts, end: Answer | undefined): ExternalStatus {
  if (missing || deadEndOf(end)) return 'broken';
  if (LEFT_OUT_ON_PURPOSE.some((code) => code === end?.reason?.code)) return 'skipped';
  if (end?.outcome === 'present' || end?.outcome === 'checked')
    return first && isPermanent(first.status) ? 'moved' : 'fine';
  return 'unverified';
}

/** Works out the status of each external link. */
export class ExternalLinks {
  /** The status of each external URL that the site links to, sorted by URL. */
  readonly statuses = new Map<string, ExternalStatus>();
  readonly #graph: SiteGraph;
  readonly #site: Site;

  constructor(graph: SiteGraph, site: Site) {
    this.#graph = graph;
    this.#site = site;
    for (const { url } of graph.external.all().filter(({ hops }) => hops === 0)) {
      const [facts, end] = this.#follow(url);
      this.statuses.set(url, statusOf(facts, end?.answer));
    }
  }

  /** Yields the URLs whose answer is certain enough for the rules to judge. */
  *verified(): Generator<string> {
    for (const [url, linkStatus] of this.statuses)
      if (linkStatus !== 'unverified' && linkStatus !== 'skipped') yield url;
  }

  describe(url: string): Destination {
    const [facts, end] = this.#follow(url);
    return { ...plainDestination(url, facts), deadEnd: deadEndOf(end?.answer) };
  }

  totals(): Record<ExternalStatus, number> {
    const totals = Object.fromEntries(EXTERNAL_STATUSES.map((linkStatus) => [linkStatus, 0])) as Record<
      ExternalStatus,
      number
    >;
    for (const linkStatus of this.statuses.values()) totals[linkStatus]++;
    return totals;
  }

  *unverified(): Generator<Unverified> {
    for (const [url, linkStatus] of this.statuses) {
      if (linkStatus !== 'unverified') continue;
      const [{ status, endless }, end] = this.#follow(url);
      const reason = end?.answer?.reason ?? {
        code: endless ? 'endless_redirects' : end ? 'not_reached' : 'back_to_site',
      };
      const { referrer = '' } = this.#graph.external.get(url) ?? {};
      const linked_from = this.#graph.entryOf(referrer)?.file ?? referrer;
      yield { url, status, cause: describeReason(reason), cause_code: reason.code, linked_from };
    }
  }

  /** Follows an external URL's redirects, which may lead back to the site itself. */
  #follow(start: string): [TargetFacts, ExternalUrl?] {
    const { external } = this.#graph;
    const stepAt = (url: string): ExternalUrl | undefined => {
      const own = this.#site.target(new URL(url));
      return own ? this.#graph.entryOf(own) : external.get(url);
    };
    return follow(external.get(start), stepAt, this.#graph.maxHops);
  }
}

function deadEndOf(answer: Answer | undefined): DeadEnd | undefined {
  return DEAD_ENDS.find((code) => code === answer?.reason?.code);
}
