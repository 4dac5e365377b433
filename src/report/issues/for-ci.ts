import { dirname, join, resolve } from 'node:path';
import { isInside, relativePath, statOf } from '../../disk/paths.js';
import type { Occurrence } from '../../lint/schema.js';
import { count, number, shorten } from '../../messages/wording.js';
import { visible } from '../../uri/characters.js';
import { withoutOrigin } from '../addresses.js';
import type { Finding, ReportView } from '../schema.js';
import { rootCausesOf, type RootCause } from './root-causes.js';

// The report formats for CI share these helpers.

/**
 * Returns the root causes that need attention now. Those that the baseline knows are left out, and so is advice unless
 * it fails the run.
 */
export function openCauses(report: ReportView): RootCause[] {
  return rootCausesOf(report).filter(
    ({ severity, link }) =>
      link.baseline !== 'known' && (severity !== 'info' || report.run.fail_on === 'info'),
  );
}

export function linksIn(causes: RootCause[]): number {
  return causes.reduce((sum, { issues }) => sum + issues.length, 0);
}

/** Describes the size of a root cause, as in `199 links on 200 pages; traffic 4,200`. */
export function extentOf({ issues, pages, traffic }: RootCause): string {
  return `${count(issues.length, 'link')} on ${count(pages, 'page')}${traffic === undefined ? '' : `; traffic ${number(traffic)}`}`;
}

/** Describes one occurrence in one line: what is wrong, where in the URL, and what to use. */
export function oneLineOf(
  { codes }: ReportView,
  { code, fix }: Pick<Finding, 'code' | 'fix'>,
  { url, note, suggestion }: Pick<Occurrence, 'url' | 'note' | 'suggestion'>,
  cause?: RootCause,
): string {
  const remedy = suggestion
    ? `Use ${shorten(suggestion.url, 500)}${suggestion.safety === 'review' ? ' (review first)' : ''}`
    : fix;
  const shared = cause && cause.issues.length > 1 ? ` [One cause, ${extentOf(cause)}. ${cause.title}]` : '';
  return visible(
    `${codes[code]?.title ?? code}: “${shorten(url, 500)}”${note ? ` (${note})` : ''}. ${remedy}${shared}`,
  );
}

/**
 * Returns a function that tests whether an occurrence is the first at its place in the sources. One source line can
 * produce occurrences on many pages.
 */
export function firstInSources(): (code: string, occurrence: Occurrence) => boolean {
  const seen = new Set<string>();
  return (code, { written_in }) =>
    !written_in || seen.size < seen.add(`${code} ${JSON.stringify(written_in)}`).size;
}

/** Returns the root of the repository that the job runs in. A job without a checkout has only its CI service's word for it. */
function repositoryRoot(): string {
  for (let folder = resolve('.'); dirname(folder) !== folder; folder = dirname(folder))
    if (statOf(join(folder, '.git'))) return folder;
  const named = process.env['CI_PROJECT_DIR'] ?? process.env['GITHUB_WORKSPACE'];
  return named && isInside(resolve('.'), resolve(named)) ? named : '.';
}

let known: { folder: string; root: string } | undefined;

/** CI services look a file up from the root of the repository, also when the job runs in a subfolder. */
export function pathInRepository(file: string): string {
  if (known?.folder !== process.cwd()) known = { folder: process.cwd(), root: repositoryRoot() };
  return relativePath(known.root, file) || '.';
}

/** Makes up a relative path for a crawled page, which has no file. CI services refuse a URL or an absolute path. */
export function pathOfPage(url: string): string {
  return withoutOrigin(url)
    .replace(/^\/+/, '')
    .replace(/(?<=^|\/)(?=\?|$)/, 'index');
}
