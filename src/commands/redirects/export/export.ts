import { addTo } from '../../../add-to.js';
import { withSavedReport } from '../../../baseline/saved-report.js';
import { builtInRuleSet } from '../../../config/load-rules.js';
import type { Options } from '../../../config/options.js';
import { validateOptions } from '../../../config/validate.js';
import { startUrl } from '../../../crawl/seeds.js';
import { UserError } from '../../../errors.js';
import { describeHint, hint, type Hint } from '../../../messages/hints.js';
import { readPlan } from '../plan.js';
import { flatten } from './flatten.js';
import { movesInReport } from './from-report.js';
import { examplesOf, leftOut, NO_HOST, type Move, type Redirect } from './moves.js';
import { apache } from './servers/apache.js';
import { csv } from './servers/csv.js';
import { netlify } from './servers/netlify.js';
import { nginx } from './servers/nginx.js';
import type { Server } from './servers/server.js';

const SERVERS = { nginx, apache, netlify, csv };

export interface ExportedRedirects {
  /** The content of the file for the server. */
  text: string;
  /** The number of rules in `text`. */
  rules: number;
  /** What was left out, and why. */
  hints: string[];
}

interface Found {
  moves: Move[];
  notices: Hint[];
}

async function movesInPlan(file: string, options: Options): Promise<Found> {
  const site = options.site === undefined ? new URL(NO_HOST) : startUrl(options.site);
  site.username = site.password = '';
  const moves: Move[] = [];
  const withoutTarget: { source: string }[] = [];
  const list = await readPlan(file, site, { ...options, metric: 'none' }, ({ from, to, isToPath, line }) => {
    const source = `row ${line}`;
    if (!to) return void withoutTarget.push({ source });
    // Without --site, a new URL that is only a path belongs to the host of its old URL.
    const onOldHost = to.origin === NO_HOST ? new URL(from.origin + to.href.slice(NO_HOST.length)) : to;
    moves.push({ from, to: onOldHost, isToPath: isToPath && onOldHost.origin === from.origin, source });
  });
  const starred = moves.filter(({ from }) => from.pathname.endsWith('*')).map(({ source }) => source);
  const notices = [
    ...list.notices(),
    ...leftOut(withoutTarget, 'the plan names no new URL'),
    ...(starred.length > 0 ? [hint('star_is_text', { examples: examplesOf(starred) })] : []),
  ];
  return { moves, notices };
}

function rulesFor(server: Server, redirects: Redirect[]): { lines: string[]; notices: Hint[] } {
  const lines: string[] = [];
  const obstacles = new Map<string, Redirect[]>();
  for (const redirect of redirects) {
    const rule = server.ruleOf(redirect);
    const isTooLong = rule
      .split('\n')
      .some((line) => Buffer.byteLength(line) > (server.longestLine ?? Infinity));
    const why = isTooLong ? 'the rule would be too long for the server' : server.obstacleTo?.(redirect);
    if (why === undefined) lines.push(rule);
    else addTo(obstacles, why, redirect);
  }
  return { lines, notices: [...obstacles].flatMap(([why, items]) => leftOut(items, why)) };
}

/** Makes a server's redirect rules from a plan, or from a JSON report. */
export async function exportRules(file: string, config: unknown): Promise<ExportedRedirects> {
  const options = validateOptions(config);
  if (options.as === undefined) throw new UserError('Name the format: --as nginx, apache, netlify or csv.');
  const isReport = /\.json$/i.test(file);
  const found = isReport
    ? await withSavedReport(file, 'report', builtInRuleSet(), (report) => ({
        moves: movesInReport(report, options.renames),
        notices: [],
      }))
    : await movesInPlan(file, options);
  if (!isReport && found.moves.length === 0)
    throw new UserError(`${file} names no new URL. A plan to export needs two columns, old and new.`);
  const server = SERVERS[options.as];
  const { redirects, notices } = flatten(found.moves, !isReport);
  const { lines, notices: refused } = rulesFor(server, redirects);
  return {
    text: [...server.preamble(redirects), ...lines, ''].join('\n'),
    rules: lines.length,
    hints: [...found.notices, ...notices, ...refused].map(describeHint),
  };
}
