import { withoutOwnFolders } from '../../addresses.js';
import { conclusionOf, linksBySeverity } from '../../conclusion.js';
import { issuesOf } from '../../issues/collector.js';
import { rootCausesOf } from '../../issues/root-causes.js';
import { remedyOfRow, shortAddress } from '../../plan.js';
import { headOf, type ReportView } from '../../schema.js';
import { splitPages } from '../../splits.js';
import { nameOf, type Data } from '../data.js';
import { packGaps } from './gaps.js';
import { IssuePacker, packIssues, packPlaces } from './issues.js';
import { packPages } from './pages.js';
import { Room } from './room.js';

// These limits are in bytes of JSON. Together they keep the file small enough to email, and quick to open.
const ROOM = {
  issues: 7_000_000,
  pagesOfIssues: 3_000_000,
  otherPages: 1_000_000,
  gaps: 1_200_000,
  groups: 800_000,
  pageChanges: 800_000,
  redirects: 4_000_000,
};

/** Rows that passed have their own size limit, so that they do not crowd out the other rows. */
function packRedirects({ redirects, run, wordingOf }: ReportView): Data['redirects'] {
  const [passed, others] = [new Room(ROOM.redirects / 2), new Room(ROOM.redirects)];
  const kept: Data['redirects'] = [];
  for (const given of redirects) {
    const row = { ...given, todo: remedyOfRow(given, wordingOf, (url) => shortAddress(url, run)) };
    if ((row.verdict === 'passed' ? passed : others).takes(row)) kept.push(row);
  }
  return kept;
}

/** Returns the report's data, cut to what one file can hold, and without the user's local folders. */
export function pack(report: ReportView): Data {
  const { run, baseline, plan, codes } = report;
  const shortened = withoutOwnFolders(report);
  const inSentence = (text: string): string => shortened(` ${text}`).slice(1);
  const causes = plan ? [] : rootCausesOf(report);
  const packer = new IssuePacker(report, shortened);
  const issueRoom = new Room(ROOM.issues);
  const groupRoom = new Room(ROOM.groups);
  const changeRoom = new Room(ROOM.pageChanges);
  const issues = packIssues(causes, packer, issueRoom);
  // Pages get the room that the link issues did not need.
  const spare = Math.max(0, issueRoom.left) / 2;
  const [ofIssues, others] = [new Room(ROOM.pagesOfIssues + spare), new Room(ROOM.otherPages + spare)];
  const pages = packPages(
    report,
    issues.map(([issue]) => issue),
    ofIssues,
    others,
  );
  const pageIndex = new Map(pages.map((page, index) => [nameOf(page), index]));
  return {
    ...headOf(report),
    ...conclusionOf(report),
    run: {
      ...run,
      targets: run.targets.map(shortened),
      hints: run.hints.map(inSentence),
      untrusted: run.untrusted.map(inSentence),
      state: undefined,
    },
    codes: Object.fromEntries(
      Object.entries(codes).map(([code, own]) => [code, { ...own, topic: report.wordingOf(code).topic }]),
    ),
    baseline:
      baseline && !baseline.is_first
        ? {
            ...baseline,
            file: shortened(baseline.file),
            page_changes: changeRoom.fitting(baseline.page_changes ?? []),
          }
        : undefined,
    linksBySeverity: linksBySeverity(report),
    causes: causes.map(({ title, fix, evidence, issues: [first, second] }) =>
      second
        ? { title: inSentence(title), evidence, fix: fix === first.problems[0]?.fix ? undefined : fix }
        : null,
    ),
    issues: issues.map(([issue, data]) => ({ ...data, places: packPlaces(issue, pageIndex) })),
    pages: pages.map((page) =>
      page.file === undefined
        ? page
        : { ...page, file: shortened(page.file), url: page.kind === 'list' ? shortened(page.url) : page.url },
    ),
    gaps: packGaps(report, ROOM.gaps, inSentence),
    redirects: packRedirects(report),
    groups: groupRoom.fitting(splitPages(report)),
    texts: [...packer.texts.keys()],
    citations: packer.citations,
    leftOut: {
      issues: issueRoom.refused,
      occurrences: plan ? 0 : issuesOf(report).leftOut,
      pages: ofIssues.refused + others.refused,
      groups: groupRoom.refused,
      pageChanges: changeRoom.refused,
    },
  };
}
