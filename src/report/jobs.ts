import type { Finding, Occurrence, ReportView, Suggestion } from '../model/report.js';
import { rank, type Severity } from '../model/severity.js';
import { compareText } from '../model/wording.js';
import { byPage } from './by-page.js';

export interface JobProblem
  extends
    Pick<Finding, 'code' | 'severity' | 'reason' | 'fix' | 'citations'>,
    Pick<Occurrence, 'span' | 'note'> {}

export interface JobPlace extends Pick<Finding, 'page' | 'file'>, Pick<Occurrence, 'line' | 'column'> {}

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

/** One URL's faults on one page. */
interface Sighting {
  /** The gravest first, each with its occurrences of this URL. */
  faults: { finding: Finding; occurrences: Occurrence[] }[];
}

/** Regroups one page's findings by the URL that they are about. */
function sightingsOf(findings: Finding[]): Iterable<Sighting> {
  const sightings = new Map<string, Sighting>();
  for (const finding of findings) {
    for (const occurrence of finding.occurrences) {
      const key = `${occurrence.element === 'page'} ${occurrence.baseline ?? ''} ${occurrence.url}`;
      let sighting = sightings.get(key);
      if (!sighting) sightings.set(key, (sighting = { faults: [] }));
      const last = sighting.faults.at(-1);
      if (last?.finding === finding) last.occurrences.push(occurrence);
      else sighting.faults.push({ finding, occurrences: [occurrence] });
    }
  }
  return sightings.values();
}

const PAGES_OF_A_TEMPLATE = 10;

function audienceOf({ element, region = 'main', found_in }: Occurrence, { code }: Finding): Job['audience'] {
  const isEditable =
    /^(?:a|area|img|iframe|video|audio|row)$/.test(element) && region === 'main' && found_in !== 'rendered';
  return isEditable && !/^(?:unrendered_placeholder|session_id|redirect_loop)$/.test(code)
    ? 'content'
    : 'template';
}

function suggestionOf({ faults }: Sighting): Suggestion | undefined {
  const [gravest] = faults;
  // Where the gravest fault has no fix, a tidier spelling would only hide it, unless the site has answered it.
  const peers = faults.filter(({ finding }) => finding.severity === gravest?.finding.severity);
  const suggestions = peers.flatMap(({ occurrences }) => occurrences[0]?.suggestion ?? []);
  const proven = faults
    .map(({ occurrences }) => occurrences[0]?.suggestion)
    .find((suggestion) => suggestion?.status === 200);
  return proven ?? suggestions.find(({ safety }) => safety === 'review') ?? suggestions[0];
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

function collectJobs(findings: Iterable<Finding>): Jobs {
  const jobs = new Map<string, Job>();
  const used: Record<string, { jobs: number; places: number }> = {};
  const lastSeenOn = new Map<Job, string>();
  const advice = new Map<string, number>();
  let leftOut = 0;
  function* sightings(): Generator<Sighting> {
    for (const onePage of byPage(findings)) {
      for (const { severity, code, baseline } of onePage)
        if (severity === 'info' && baseline !== 'known') advice.set(code, (advice.get(code) ?? 0) + 1);
      yield* sightingsOf(onePage);
    }
  }
  for (const sighting of sightings()) {
    // A cause that can be pointed at goes before its symptom, the 404.
    const faults = sighting.faults.sort(
      (a, b) =>
        rank(b.finding.severity) - rank(a.finding.severity) ||
        Number(!a.occurrences[0]?.span) - Number(!b.occurrences[0]?.span),
    );
    const [{ finding, occurrences = [] } = {}] = faults;
    const [link] = occurrences;
    if (!finding || !link) continue;
    const { severity, page, file } = finding;
    const suggestion = suggestionOf(sighting);
    // A missing file is one job, however many `../` lead to it from each page.
    const isAboutTarget = !suggestion && faults.every(({ occurrences }) => !occurrences[0]?.span);
    const identity = (isAboutTarget && link.resolved?.split('#', 1)[0]) || link.url;
    const key = `${severity} ${link.baseline ?? ''} ${faults.map(({ finding }) => finding.code).join()} ${suggestion?.url ?? ''}\n${identity}`;

    let job = jobs.get(key);
    // However many findings the baseline knows, a new one has room.
    const budget = (used[`${severity} ${link.baseline}`] ??= { jobs: 0, places: 0 });
    if (!job && budget.jobs >= MAX_JOBS[severity]) {
      leftOut += occurrences.length;
      continue;
    }
    if (!job) {
      const problems = faults.map(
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
      jobs.set(
        key,
        (job = {
          link,
          severity,
          problems,
          suggestion,
          audience: audienceOf(link, finding),
          pages: 0,
          occurrences: 0,
          places: [],
        }),
      );
      budget.jobs++;
    }
    if (lastSeenOn.get(job) !== (file ?? page)) {
      if (++job.pages >= PAGES_OF_A_TEMPLATE) job.audience = 'template';
      if (finding.traffic !== undefined) job.traffic = (job.traffic ?? 0) + finding.traffic;
    }
    lastSeenOn.set(job, file ?? page);
    job.occurrences += occurrences.length;
    for (const { line, column } of occurrences) {
      const hasRoom = job.places.length < MAX_PLACES_OF_A_JOB && budget.places < MAX_PLACES[severity];
      if (job.places.length > 0 && !hasRoom) break;
      job.places.push({ page, file, line, column });
      budget.places++;
    }
  }
  return { list: ranked([...jobs.values()]), leftOut, advice };
}

const known = new WeakMap<ReportView, Jobs>();

/** A footer link on 400 pages is one job. Several formats of one report share the work. */
export function jobsOf(report: ReportView): Jobs {
  let jobs = known.get(report);
  if (!jobs) known.set(report, (jobs = collectJobs(report.findings)));
  return jobs;
}
