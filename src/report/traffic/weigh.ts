import type { VariantGroup } from '../../analysis/schema.js';
import type { Occurrence } from '../../lint/schema.js';
import { describeHint } from '../../messages/hints.js';
import { comparisonKey } from '../../uri/keys.js';
import type { Finding, Page, ReportView } from '../schema.js';
import type { TrafficTable } from './table.js';
import { trafficKey, type Traffic } from './traffic.js';

const MOST_STEPS = 10;

function looseOf(key: string): string {
  return comparisonKey(key, { level: 'loose' });
}

/**
 * Credits each URL's traffic to the page that it stands for, following redirects, canonical URLs, and then the
 * preferred spelling of a variant group.
 */
function share(table: TrafficTable, { pages, variant_groups }: ReportView): void {
  for (const { url, outcome, location, canonical } of pages) {
    const key = trafficKey(url);
    const next = trafficKey(location ?? canonical ?? url);
    table.addClaimant({
      url,
      key,
      loose: looseOf(key),
      next: next === key ? undefined : next,
      isLive: outcome === 'checked',
    });
  }
  for (const { canonical, variants } of variant_groups)
    for (const { url } of variants) table.defer(url, trafficKey(canonical));
  for (const [key, weight] of table.weights()) {
    let owner = table.claimant('key', key) ?? table.claimant('loose', looseOf(key));
    for (let steps = 0; owner?.next && steps < MOST_STEPS; steps++) {
      const next = table.claimant('key', owner.next);
      // A page keeps its traffic if its canonical is dead.
      owner = next && (next.isLive || next.next || !owner.isLive) ? next : { ...owner, next: null };
    }
    if (owner) table.credit(owner.url, weight);
  }
}

function mapped<Item>(items: Iterable<Item>, change: (item: Item) => Item): Iterable<Item> {
  return {
    *[Symbol.iterator]() {
      for (const item of items) yield change(item);
    },
  };
}

/** Returns the report with traffic on its pages, its dead URLs and its spellings, replacing any earlier traffic. */
export function weighed(report: ReportView, { table, ofSpelling, notices }: Traffic): ReportView {
  share(table, report);
  // Two links to a dead URL in different spellings each get their own traffic. A row stands for all spellings.
  const ownTraffic = ({ url, resolved, carrier }: Occurrence): number =>
    carrier === 'row' ? table.weightOf(trafficKey(resolved ?? url)) : ofSpelling(resolved ?? url);
  const weighPage = (page: Page): Page =>
    Object.assign(page, {
      traffic: page.kind === 'list' || page.outcome === 'redirected' ? undefined : table.totalOf(page.url),
    });
  const weighFinding = (finding: Finding): Finding => {
    // The traffic of a page's own address is already that of its finding.
    if (report.hasTrait(finding.code, 'dead_end'))
      for (const occurrence of finding.occurrences)
        if (occurrence.carrier !== 'address') occurrence.traffic = ownTraffic(occurrence);
    return Object.assign(finding, { traffic: table.totalOf(finding.page) });
  };
  const weighGroup = (group: VariantGroup): VariantGroup => ({
    ...group,
    variants: group.variants.map((variant) => ({ ...variant, traffic: ofSpelling(variant.url) })),
  });
  return {
    ...report,
    run: { ...report.run, hints: [...new Set([...report.run.hints, ...notices.map(describeHint)])] },
    pages: mapped(report.pages, weighPage),
    findings: mapped(report.findings, weighFinding),
    variant_groups: mapped(report.variant_groups, weighGroup),
  };
}
