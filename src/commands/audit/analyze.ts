import type { RunFacts } from '../../analysis/run-facts.js';
import { SiteAnalysis } from '../../analysis/site-analysis.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { Gathered } from '../../report/build/gathered.js';
import { Site, type SiteDefinition } from '../../uri/site.js';
import type { Context } from './mode.js';

/** Runs the rules that need the whole site. `crawl` and `check` call it once they have read the site. */
export function analyzeSite(
  graph: SiteGraph,
  site: SiteDefinition,
  facts: RunFacts,
  { ruleSet, cleanUp }: Context,
): ReturnType<NonNullable<Gathered['analyze']>> {
  const analysis = new SiteAnalysis(graph, ruleSet, new Site(site), facts);
  cleanUp.push(() => analysis.close());
  analysis.run();
  return { hints: analysis.hints(), site: analysis };
}
