import { markOf } from '../model/failing.js';
import type { Finding, Occurrence, ReportView, Suggestion } from '../model/report.js';
import { rank, type Severity } from '../model/severity.js';
import type { HasTrait } from '../model/traits.js';
import { compareText } from '../model/wording.js';
import { byPage } from './by-page.js';
import { sightingsOf, suggestionOf, type Sighting } from './sightings.js';

export interface JobProblem
  extends
    Pick<Finding, 'code' | 'severity' | 'reason' | 'fix' | 'citations'>,
    Pick<Occurrence, 'span' | 'note'> {}

export interface JobPlace
  extends Pick<Finding, 'page' | 'file'>, Pick<Occurrence, 'line' | 'column' | 'written_in'> {}

/** One distinct URL to change, with all that is wrong with it and every page that holds it. */
export interface Job {
  /** Its first occurrence. */
  link: Occurrence;
  severity: Severity;
  /** The gravest first. */
  problems: JobProblem[];
  suggestion?: Suggestion;
  /** Who probably has to change it: whoever edits the page, or whoever keeps the template. */
  audience: 'content' | 'template';
  pages: number;
  /** The sum over its pages, if the run had a traffic file. */
  traffic?: number;
  occurrences: number;
  /** The first places; `occurrences` says how many there are. */
  places: JobPlace[];
}

export interface Jobs {
  /** What to fix first comes first. */
  list: Job[];
  /** Occurrences of URLs for which the list had no room. */
  leftOut: number;
  /** How many pages have each info code. */
  advice: Map<string, number>;
}

// These bounds keep memory flat on any site. The JSON report has everything.
const MAX_JOBS: Record<Severity, number> = { major: 20_000, minor: 20_000, info: 5_000 };
const MAX_PLACES_OF_A_JOB = 25_000;
const MAX_PLACES: Record<Severity, number> = { major: 100_000, minor: 100_000, info: 25_000 };

const PAGES_OF_A_TEMPLATE = 10;

function audienceOf(
  { element, region = 'main', found_in }: Occurrence,
  isMadeByProgram: boolean,
): Job['audience'] {
  const isEditable =
    /^(?:a|area|img|iframe|video|audio|row)$/.test(element) && region === 'main' && found_in !== 'rendered';
  return isEditable && !isMadeByProgram ? 'content' : 'template';
}

/** The codes of a job, which jobs of one kind share. */
export function kindOf({ problems }: Job): string {
  return problems.map(({ code }) => code).join();
}

/** By severity, then new before known, then traffic, then pages. Among equals a rare kind goes first, or a template's 500 would bury it. */
function ranked(jobs: Job[]): Job[] {
  const sizes = new Map<string, number>();
  for (const job of jobs) sizes.set(kindOf(job), (sizes.get(kindOf(job)) ?? 0) + 1);
  const peers = new Map(jobs.map((job) => [job, sizes.get(kindOf(job)) ?? 0]));
  return jobs.sort(
    (a, b) =>
      rank(b.severity) - rank(a.severity) ||
      Number(b.link.baseline === 'new') - Number(a.link.baseline === 'new') ||
      (b.traffic ?? 0) - (a.traffic ?? 0) ||
      b.pages - a.pages ||
      (peers.get(a) ?? 0) - (peers.get(b) ?? 0) ||
      compareText(a.link.url, b.link.url),
  );
}

const known = new WeakMap<ReportView, Jobs>();

/** Gathers jobs from a report's findings, one page at a time. */
export class JobCollector {
  readonly #jobs = new Map<string, { job: Job; lastPage?: string }>();
  readonly #budgets = new Map<string, { jobs: number; places: number }>();
  readonly #advice = new Map<string, number>();
  readonly #hasTrait: HasTrait;
  #leftOut = 0;

  constructor(hasTrait: HasTrait) {
    this.#hasTrait = hasTrait;
  }

  addPage(findings: Finding[]): void {
    for (const { severity, code, baseline } of findings) {
      if (severity === 'info' && baseline !== 'known')
        this.#advice.set(code, (this.#advice.get(code) ?? 0) + 1);
    }
    for (const sighting of sightingsOf(findings)) this.#add(sighting);
  }

  /** Makes these the jobs that `jobsOf` gives for `report`. */
  attachTo(report: ReportView): Jobs {
    const jobs = {
      list: ranked(Array.from(this.#jobs.values(), ({ job }) => job)),
      leftOut: this.#leftOut,
      advice: this.#advice,
    };
    known.set(report, jobs);
    return jobs;
  }

  #add(sighting: Sighting): void {
    const { finding, occurrences = [] } = sighting[0] ?? {};
    const [link] = occurrences;
    if (!finding || !link) return;
    const { severity, page, file, traffic } = finding;
    const suggestion = suggestionOf(sighting);
    // However many findings the baseline knows, a new one has room.
    const group = severity + markOf(link);
    let budget = this.#budgets.get(group);
    if (!budget) this.#budgets.set(group, (budget = { jobs: 0, places: 0 }));
    // A missing file is one job, however many `../` lead to it from each page.
    const isAboutTarget = !suggestion && sighting.every((fault) => !fault.occurrences[0]?.span);
    const identity = (isAboutTarget && link.resolved?.split('#', 1)[0]) || link.url;
    const key = `${group} ${sighting.map((fault) => fault.finding.code).join()} ${suggestion?.url ?? ''}\n${identity}`;

    let entry = this.#jobs.get(key);
    if (!entry && budget.jobs++ >= MAX_JOBS[severity]) {
      this.#leftOut += occurrences.length;
      return;
    }
    if (!entry) {
      const problems = sighting.map(
        ({ finding: { code, severity, reason, fix, citations }, occurrences: [first] }) => ({
          code,
          severity,
          reason,
          fix,
          citations,
          span: first?.span,
          note: first?.note,
        }),
      );
      this.#jobs.set(
        key,
        (entry = {
          job: {
            link,
            severity,
            problems,
            suggestion,
            audience: audienceOf(link, this.#hasTrait(finding.code, 'made_by_program')),
            pages: 0,
            occurrences: 0,
            places: [],
          },
        }),
      );
    }
    const { job } = entry;
    if (entry.lastPage !== (file ?? page)) {
      entry.lastPage = file ?? page;
      if (++job.pages >= PAGES_OF_A_TEMPLATE) job.audience = 'template';
      if (traffic !== undefined) job.traffic = (job.traffic ?? 0) + traffic;
    }
    job.occurrences += occurrences.length;
    for (const { line, column, written_in } of occurrences) {
      if (
        job.places.length > 0 &&
        (job.places.length >= MAX_PLACES_OF_A_JOB || budget.places >= MAX_PLACES[severity])
      )
        break;
      job.places.push({ page, file, line, column, written_in });
      budget.places++;
    }
  }
}

/** A footer link on 400 pages is one job. Several formats of one report share the work. */
export function jobsOf(report: ReportView): Jobs {
  const jobs = known.get(report);
  if (jobs) return jobs;
  const collector = new JobCollector(report.hasTrait);
  for (const findings of byPage(report.findings)) collector.addPage(findings);
  return collector.attachTo(report);
}
