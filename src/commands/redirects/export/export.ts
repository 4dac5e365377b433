import { withSavedReport } from '../../../baseline/saved-report.js';
import { builtInRuleSet } from '../../../config/load-rules.js';
import { EXPORT_FORMATS, type Options } from '../../../config/options.js';
import { validateOptions } from '../../../config/validate.js';
import { startUrl } from '../../../crawl/seeds.js';
import { UserError } from '../../../errors.js';
import { addTo } from '../../../maps.js';
import { describeHint, hint, type Hint } from '../../../messages/hints.js';
import { number, shorten } from '../../../messages/wording.js';
import { columnsSentence } from '../../../report/plan.js';
import { maskPasswords } from '../../../secrets/passwords.js';
import { readPlan } from '../plan.js';
import { isReport } from '../report-rows.js';
import { flatten } from './flatten.js';
import { movesInReport } from './from-report.js';
import { leftOut, NO_HOST, type Move, type Redirect } from './moves.js';
import { apache } from './servers/apache.js';
import { caddy } from './servers/caddy.js';
import { cloudflare } from './servers/cloudflare.js';
import { csv } from './servers/csv.js';
import { netlify } from './servers/netlify.js';
import { nginxMap } from './servers/nginx-map.js';
import { nginx } from './servers/nginx.js';
import type { Server } from './servers/server.js';
import { vercel } from './servers/vercel.js';
import { wordpress } from './servers/wordpress.js';

const SERVERS = { nginx, 'nginx-map': nginxMap, apache, caddy, netlify, cloudflare, vercel, wordpress, csv };
const LARGE_PLAN = 1000;
/** This many reasons for leaving rows out each get a notice. The rows with any other reason share one. */
const MOST_REASONS = 30;

export interface ExportedRedirects {
  /** The content of the file for the server. */
  text: string;
  /** The number of old URLs that have a rule in `text`. */
  rules: number;
  /** For a table, a sentence that says which columns were read. */
  columns?: string;
  /** What was left out, and why. */
  hints: string[];
}

interface Found {
  moves: Move[];
  notices: Hint[];
  columns?: string;
}

/** The rows that get no rule, by the reason. */
class LeftOut {
  readonly #byReason = new Map<string, { source: string }[]>();

  add(why: string, source: string): void {
    const isListed = this.#byReason.has(why) || this.#byReason.size < MOST_REASONS;
    addTo(this.#byReason, isListed ? why : 'the row cannot be used for another reason', { source });
  }

  hints(): Hint[] {
    return [...this.#byReason].flatMap(([why, items]) => leftOut(items, why));
  }
}

async function movesInPlan(file: string, options: Options): Promise<Found> {
  const site = options.site === undefined ? new URL(NO_HOST) : startUrl(options.site);
  site.username = site.password = '';
  const moves: Move[] = [];
  const rest = new LeftOut();
  const { layout } = await readPlan(
    file,
    site,
    { ...options, metric: 'none' },
    {
      use({ from, to, isToPath, line, status = 301 }) {
        const source = `row ${line}`;
        if (!to && status !== 410) return rest.add('it names no new URL', source);
        // Without --site, a new URL that is only a path belongs to the host of its old URL.
        const onOldHost = to?.origin === NO_HOST ? new URL(from.origin + to.href.slice(NO_HOST.length)) : to;
        moves.push({
          from,
          to: onOldHost,
          status,
          isToPath: isToPath && onOldHost?.origin === from.origin,
          source,
        });
      },
      skip: ({ line, fault = '' }) => rest.add(shorten(maskPasswords(fault), 200), `row ${line}`),
    },
  );
  if (moves.length === 0)
    throw new UserError(
      [
        `${file} has no row that can become a rule. A plan needs old and new URLs.`,
        ...rest.hints().slice(0, 3).map(describeHint),
      ].join(' '),
    );
  const columns = columnsSentence({
    old_column: layout.column,
    new_column: layout.targetColumn,
    status_column: layout.statusColumn,
  });
  return { moves, notices: [...layout.notices, ...rest.hints()], columns };
}

/** Returns the redirects that a server can carry out. Past the server's limit, the plan's first rows are kept. */
function possibleOn(server: Server, redirects: Redirect[], rest: LeftOut): Redirect[] {
  const obstacleTo = server.obstacleIn(redirects);
  const { rules: limit = Infinity } = server.limit ?? {};
  let size = 0;
  return redirects.filter((redirect) => {
    const obstacle = obstacleTo(redirect);
    if (obstacle === undefined) size += server.limit?.sizeOf(redirect) ?? 1;
    const why = obstacle ?? (size > limit ? `the host accepts only ${number(limit)} rules` : undefined);
    if (why !== undefined) rest.add(why, redirect.source);
    return why === undefined;
  });
}

/** Makes a server's redirect rules from a plan, or from a JSON report. */
export async function exportRules(file: string, config: unknown): Promise<ExportedRedirects> {
  const options = validateOptions(config);
  if (options.as === undefined)
    throw new UserError(`Name the format with --as: ${EXPORT_FORMATS.join(', ')}.`);
  const isPlan = !(await isReport(file));
  const found: Found = isPlan
    ? await movesInPlan(file, options)
    : await withSavedReport(file, 'report', builtInRuleSet(), (report) => ({
        moves: movesInReport(report, options.renames),
        notices: [],
      }));
  const server = SERVERS[options.as];
  const { redirects, notices } = flatten(found.moves, isPlan);
  const rest = new LeftOut();
  // Rules for an exact query come first, because a server uses the first rule that matches.
  const possible = possibleOn(server, redirects, rest).sort(
    (a, b) => Number(b.query === 'exact') - Number(a.query === 'exact'),
  );
  const advice = server.whenLarge && possible.length > LARGE_PLAN ? [hint(server.whenLarge)] : [];
  return {
    text: [...server.linesOf(possible), ''].join('\n'),
    rules: possible.length,
    columns: found.columns,
    hints: [...found.notices, ...notices, ...rest.hints(), ...advice].map(describeHint),
  };
}
