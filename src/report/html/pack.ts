import type { RedirectRow } from '../../analysis/schema.js';
import { shorten } from '../../messages/wording.js';
import { withoutOwnFolders } from '../addresses.js';
import { conclusionOf, linksBySeverity } from '../conclusion.js';
import { markOf } from '../failing.js';
import { issuesOf } from '../issues/collector.js';
import { pageOf, type LinkIssue, type Variation } from '../issues/link-issue.js';
import { rootCausesOf, type RootCause } from '../issues/root-causes.js';
import { headOf, type Page, type ReportView } from '../schema.js';
import { splitPages } from '../splits.js';
import { nameOf } from './catalogue.js';
import type { Data, DataIssue, DataVariation } from './data.js';

// These limits are in bytes of JSON. Together they keep the file small enough to email, and quick to open.
const ROOM = {
  issues: 7_000_000,
  pagesOfIssues: 3_000_000,
  unchecked: 800_000,
  otherPages: 1_000_000,
  groups: 800_000,
  pageChanges: 800_000,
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

function packPages(
  report: ReportView,
  issues: LinkIssue[],
): Pick<Data, 'pages'> & Pick<Data['leftOut'], 'unchecked'> & { others: number } {
  const firstPlaces = new Set(issues.flatMap(({ places: [first] }) => (first ? [pageOf(first)] : [])));
  const withIssues = new Set<string>();
  for (const { places } of issues) for (const place of places) withIssues.add(pageOf(place));
  const [ofIssues, unchecked, failed, others] = [
    new Room(ROOM.pagesOfIssues),
    new Room(ROOM.unchecked),
    new Room(ROOM.unchecked),
    new Room(ROOM.otherPages),
  ];
  const byOutcome: Partial<Record<Page['outcome'], Room>> = { failed, skipped: unchecked };
  const pages: Page[] = [];
  for (const whole of report.plan ? [] : report.pages) {
    const page = { ...whole, url: shorten(whole.url, LONGEST_URL) };
    const room = withIssues.has(nameOf(whole)) ? ofIssues : (byOutcome[page.outcome] ?? others);
    // The first page of every link issue is kept, even if there is no room left.
    if (firstPlaces.has(nameOf(whole)) || room.takes(page)) pages.push(page);
  }
  return { pages, unchecked: unchecked.refused + failed.refused, others: ofIssues.refused + others.refused };
}

/** Rows that passed have their own size limit, so that they do not crowd out the other rows. */
function packRedirects({ redirects }: ReportView): RedirectRow[] {
  const [passed, others] = [new Room(ROOM.redirects / 2), new Room(ROOM.redirects)];
  const kept: RedirectRow[] = [];
  for (const row of redirects) if ((row.verdict === 'passed' ? passed : others).takes(row)) kept.push(row);
  return kept;
}

/** Packs link issues, storing each sentence and quotation only once. */
class IssuePacker {
  readonly texts = new Map<string, number>();
  readonly citations: Data['citations'] = {};
  readonly #shortened: (path: string) => string;

  constructor(shortened: (path: string) => string) {
    this.#shortened = shortened;
  }

  /** Leaves `places` empty. They are filled in once the pages have been chosen. */
  pack(
    { id, severity, suggestion, occurrences, ownTraffic, link, places }: LinkIssue,
    cause: number,
  ): DataIssue {
    const variations = [...new Set(places.map(({ variation }) => variation))].map((variation) =>
      this.#packVariation(variation),
    );
    return {
      id,
      severity,
      suggestion,
      occurrences,
      ownTraffic,
      mark: markOf(link),
      cause,
      variations,
      places: [],
    };
  }

  #packVariation({ link, problems, audience }: Variation): DataVariation {
    const { url, element, attribute, text, region, found_in, written_in: source } = link;
    const written_in = source && { ...source, file: this.#shortened(source.file) };
    for (const citation of problems.flatMap((problem) => problem.citations))
      this.citations[citation.id] = citation;
    return {
      link: { url, element, attribute, carrier: link.carrier ?? 'text', text, region, found_in, written_in },
      audience,
      problems: problems.map(({ reason, fix, citations, ...problem }) => ({
        ...problem,
        reason: reason === undefined ? undefined : this.#intern(reason),
        fix: this.#intern(fix),
        citations: citations.map(({ id }) => id),
      })),
    };
  }

  #intern(text: string): number {
    return this.texts.get(text) ?? this.texts.set(text, this.texts.size).size - 1;
  }
}

function packPlaces({ places }: LinkIssue, pageIndex: Map<string, number>): number[] {
  const variations = new Map(
    [...new Set(places.map(({ variation }) => variation))].map((variation, index) => [variation, index]),
  );
  return places.flatMap(({ page, file, line, column, variation }) => {
    const index = pageIndex.get(file ?? shorten(page, LONGEST_URL));
    return index === undefined ? [] : [index, line ?? 0, column ?? 0, variations.get(variation) ?? 0];
  });
}

function fitting<Item>(items: Iterable<Item>, room: Room): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (room.takes(item)) taken.push(item);
  return taken;
}

/** Each root cause gets room for its first link issue before any root cause gets room for its second. */
function packIssues(causes: RootCause[], packer: IssuePacker, room: Room): [LinkIssue, DataIssue][] {
  const packed = new Map<LinkIssue, DataIssue>();
  const take = (issue: LinkIssue, cause: number): void => {
    const data = room.refused > 0 ? undefined : packer.pack(issue, cause);
    if (
      room.takes([data, issue.places[0]?.page, ' '.repeat(Math.min(issue.places.length * 14, 100_000))]) &&
      data
    )
      packed.set(issue, data);
  };
  for (const [index, { issues }] of causes.entries()) take(issues[0], index);
  for (const [index, { issues }] of causes.entries()) for (const issue of issues.slice(1)) take(issue, index);
  return causes.flatMap(({ issues }) =>
    issues.flatMap((issue): [LinkIssue, DataIssue][] =>
      packed.has(issue) ? [[issue, packed.get(issue) as DataIssue]] : [],
    ),
  );
}

/** Returns the report's data, cut to what one file can hold, and without the user's local folders. */
export function pack(report: ReportView): Data {
  const { run, baseline, plan } = report;
  const shortened = withoutOwnFolders(report);
  const causes = plan ? [] : rootCausesOf(report);
  const packer = new IssuePacker(shortened);
  const [issueRoom, groupRoom] = [new Room(ROOM.issues), new Room(ROOM.groups)];
  const changeRoom = new Room(ROOM.pageChanges);
  const issues = packIssues(causes, packer, issueRoom);
  const { pages, unchecked, others } = packPages(
    report,
    issues.map(([issue]) => issue),
  );
  const pageIndex = new Map(pages.map((page, index) => [nameOf(page), index]));
  const groups = fitting(splitPages(report), groupRoom);
  const inSentence = (text: string): string => shortened(` ${text}`).slice(1);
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
    baseline: baseline && {
      ...baseline,
      file: shortened(baseline.file),
      page_changes: fitting(baseline.page_changes ?? [], changeRoom),
    },
    linksBySeverity: linksBySeverity(report),
    causes: causes.map(({ title, fix, issues: { length } }) =>
      length > 1 ? { title: inSentence(title), fix } : null,
    ),
    issues: issues.map(([issue, data]) => ({ ...data, places: packPlaces(issue, pageIndex) })),
    pages: pages.map((page) =>
      page.file === undefined
        ? page
        : { ...page, file: shortened(page.file), url: page.kind === 'list' ? shortened(page.url) : page.url },
    ),
    unverified: fitting(report.unverified, new Room(ROOM.unchecked)),
    redirects: packRedirects(report),
    groups,
    texts: [...packer.texts.keys()],
    citations: packer.citations,
    leftOut: {
      issues: issueRoom.refused,
      occurrences: plan ? 0 : issuesOf(report).leftOut,
      pages: others,
      unchecked,
      groups: groupRoom.refused,
      pageChanges: changeRoom.refused,
    },
  };
}
