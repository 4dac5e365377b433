import { carrierOf } from '../../model/link.js';
import {
  headOf,
  type Page,
  type RedirectRow,
  type ReportView,
  type VariantGroup,
} from '../../model/report.js';
import { shorten } from '../../model/wording.js';
import { jobsOf, type Job, type Jobs } from '../jobs.js';
import type { Data, DataJob } from './data.js';

// In characters of JSON. Together they keep the file small enough to email, and quick to open.
const ROOM = {
  jobs: 5_500_000,
  pagesOfJobs: 3_000_000,
  unchecked: 800_000,
  otherPages: 1_000_000,
  groups: 400_000,
  redirects: 4_000_000,
};
const LONGEST_URL = 4000;

/** Takes items while they fit, and counts the rest. */
class Room {
  refused = 0;
  #left: number;

  constructor(size: number) {
    this.#left = size;
  }

  takes(item: unknown): boolean {
    if (this.#left > 0) this.#left -= Buffer.byteLength(JSON.stringify(item));
    else this.refused++;
    return this.refused === 0;
  }
}

function keyOf({ file, url }: Pick<Page, 'file' | 'url'>): string {
  return file ?? url;
}

function packPages(
  report: ReportView,
  jobs: Job[],
): Pick<Data, 'pages'> & Pick<Data['leftOut'], 'unchecked'> & { others: number } {
  const firstPlaces = new Set(
    jobs.flatMap(({ places: [first] }) => (first ? [first.file ?? first.page] : [])),
  );
  const withJobs = new Set<string>();
  for (const { places } of jobs) for (const { file, page } of places) withJobs.add(file ?? page);
  const [ofJobs, unchecked, failed, others] = [
    new Room(ROOM.pagesOfJobs),
    new Room(ROOM.unchecked),
    new Room(ROOM.unchecked),
    new Room(ROOM.otherPages),
  ];
  const pages: Page[] = [];
  for (const whole of report.plan ? [] : report.pages) {
    const page = { ...whole, url: shorten(whole.url, LONGEST_URL) };
    const room = withJobs.has(keyOf(whole))
      ? ofJobs
      : page.outcome === 'failed'
        ? failed
        : page.outcome === 'skipped'
          ? unchecked
          : others;
    // Every job names at least its first page.
    if (firstPlaces.has(keyOf(whole)) || room.takes(page)) pages.push(page);
  }
  return { pages, unchecked: unchecked.refused + failed.refused, others: ofJobs.refused + others.refused };
}

/** Rows that passed do not crowd out the others. */
function packRedirects({ redirects }: ReportView): RedirectRow[] {
  const [passed, others] = [new Room(ROOM.redirects / 2), new Room(ROOM.redirects)];
  const kept: RedirectRow[] = [];
  for (const row of redirects) if ((row.verdict === 'passed' ? passed : others).takes(row)) kept.push(row);
  return kept;
}

/** The report, cut to what one file can hold. */
export function pack(report: ReportView): Data {
  const { summary, list } = report;
  const all: Jobs = report.plan ? { list: [], leftOut: 0, advice: new Map() } : jobsOf(report);
  const jobRoom = new Room(ROOM.jobs);
  const kept = all.list.filter(({ link, suggestion, problems, places }) =>
    jobRoom.takes([
      link,
      link.text,
      suggestion,
      problems.map(({ reason }) => reason),
      places[0],
      ' '.repeat(Math.min(places.length * 12, 100_000)),
    ]),
  );
  const { pages, unchecked, others } = packPages(report, kept);
  const pageIndex = new Map(pages.map((page, index) => [keyOf(page), index]));

  const texts = new Map<string, number>();
  const intern = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const citations: Data['citations'] = {};
  const jobs = kept.map(({ link, problems, places, ...job }): DataJob => {
    const { url, element, attribute, text, region, found_in, baseline, new_check, written_in } = link;
    for (const citation of problems.flatMap((problem) => problem.citations))
      citations[citation.id] = citation;
    return {
      ...job,
      link: {
        url,
        element,
        attribute,
        carrier: carrierOf(link),
        text,
        region,
        found_in,
        baseline,
        new_check,
        written_in,
      },
      problems: problems.map((problem) => ({
        ...problem,
        reason: intern(problem.reason),
        fix: intern(problem.fix),
        citations: problem.citations.map(({ id }) => id),
      })),
      places: places.flatMap(({ page, file, line, column }) => {
        const index = pageIndex.get(file ?? shorten(page, LONGEST_URL));
        return index === undefined ? [] : [index, line ?? 0, column ?? 0];
      }),
    };
  });

  let groupsLeftOut = 0;
  const packGroups = (groups: Iterable<VariantGroup>, total: number | undefined): VariantGroup[] => {
    const room = new Room(ROOM.groups);
    const taken: VariantGroup[] = [];
    for (const group of groups) {
      if (room.takes(group)) taken.push(group);
      else if (total !== undefined) break;
    }
    groupsLeftOut += total === undefined ? room.refused : total - taken.length;
    return taken;
  };
  const groups = packGroups(report.variant_groups, list?.groups);
  const looseGroups = packGroups(report.loose_groups, list?.loose_groups);

  const roomOfUnverified = new Room(ROOM.unchecked);
  const unverified = [...report.unverified].filter((url) => roomOfUnverified.takes(url));

  const totals = { major: 0, minor: 0, info: 0 };
  for (const { severity } of all.list) totals[severity]++;
  const leftOut = {
    jobs: jobRoom.refused,
    occurrences: all.leftOut,
    pages: others,
    unchecked,
    groups: groupsLeftOut,
  };
  return {
    ...headOf(report),
    unverified,
    redirects: packRedirects(report),
    jobs,
    showsSecret: Object.keys(summary.by_code).some((code) => report.hasTrait(code, 'shows_secret')),
    pages,
    groups,
    looseGroups,
    texts: [...texts.keys()],
    citations,
    totals,
    leftOut,
  };
}
