import type { Hooks, Mode } from './commands/audit/mode.js';
import type { ExportedRedirects } from './commands/redirects/export/export.js';
import type { MappedRedirects } from './commands/redirects/map/map.js';
import type { Config } from './config/options.js';
import type { Rule } from './lint/rule-api/rule.js';
import type { Report } from './report/schema.js';

export { UserError } from './errors.js';
export type { Progress } from './graph/entry.js';
export type { Config } from './config/options.js';
export type { Finding, Page, Report } from './report/schema.js';
export type { RedirectRow, VariantGroup } from './analysis/schema.js';
export type { Citation, Occurrence, Suggestion } from './lint/schema.js';
export type { Severity } from './lint/rule-api/severity.js';
export type { ExportedRedirects } from './commands/redirects/export/export.js';
export type { DraftRow } from './commands/redirects/map/draft.js';
export type { MappedRedirects } from './commands/redirects/map/map.js';
export { explainUrl, type Explanation } from './commands/url/explain-url.js';
export { lintUrl, type LintUrlOptions, type UrlVerdict } from './commands/url/lint-url.js';
export { buildUrl, decodeUrl, encodeUrl } from './uri/encode.js';
export { normalizeUrl } from './uri/normalize.js';
export { slugify } from './uri/slug.js';

/** The keys of crawler.config.yaml, and two hooks. A run reads no config file, and writes only the reports named here. */
export interface RunOptions extends Omit<Config, 'plugins'>, Hooks {
  /** Each plugin is a file path, a package name, a rule object or a list of rule objects. */
  plugins?: (string | Rule | Rule[])[];
}

async function run(
  mode: Mode,
  targets: string | string[],
  { signal, onProgress, ...config }: RunOptions,
): Promise<Report> {
  const { audit } = await import('./commands/audit/audit.js');
  const { collect } = await import('./report/formats/json.js');
  const plugins = [config.plugins || []].flat(2);
  const rules = plugins.filter((plugin) => typeof plugin !== 'string');
  const names = plugins.filter((plugin) => typeof plugin === 'string');
  return audit(mode, [targets].flat(), { ...config, plugins: names }, { signal, onProgress, rules }, collect);
}

/** Crawls a live or staging site. `report.run.exit_code` says whether it passed. Wrong options throw a `UserError`. */
export async function crawl(urls: string | string[], options: RunOptions = {}): Promise<Report> {
  return run((await import('./commands/crawl.js')).crawlMode, urls, options);
}

/** Checks the folder of a built site, or single files. */
export async function check(paths: string | string[], options: RunOptions = {}): Promise<Report> {
  return run((await import('./commands/check/check.js')).checkMode, paths, options);
}

/** Lints and groups the URLs of a list, an analytics export or an access log. */
export async function list(file: string, options: RunOptions = {}): Promise<Report> {
  return run((await import('./commands/list/list.js')).listMode, file, options);
}

/** Requests each old URL of a redirect plan on `options.site`, and compares the answers with the plan. */
export async function verifyRedirects(plan: string, options: RunOptions): Promise<Report> {
  return run((await import('./commands/redirects/verify.js')).verifyMode, plan, options);
}

/** Returns redirect rules in the format `options.as`, made from a plan or a JSON report. */
export async function exportRedirects(file: string, options: Config): Promise<ExportedRedirects> {
  return (await import('./commands/redirects/export/export.js')).exportRules(file, options);
}

/** Drafts a redirect plan from the old site's pages, in `file`, to the new site's, in `options.to`. */
export async function mapRedirects(file: string, options: Config): Promise<MappedRedirects> {
  return (await import('./commands/redirects/map/map.js')).mapRedirects(file, options);
}
