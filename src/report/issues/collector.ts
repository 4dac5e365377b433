import { rank, type Severity } from '../../lint/rules/severity.js';
import type { Occurrence } from '../../lint/schema.js';
import { compareText } from '../../strings.js';
import { withoutFragment } from '../../uri/split.js';
import { markOf } from '../failing.js';
import { fingerprintHash } from '../fingerprint.js';
import type { Finding, ReportView } from '../schema.js';
import { byPage } from './by-page.js';
import { sightingsOf, suggestionOf, type Sighting } from './by-url.js';
import { kindOf, pageOf, type Job, type Version } from './link-issue.js';
import { markRepeated, versionKey, versionOf, type Wording } from './variations.js';

export interface Jobs {
  /** What to fix first comes first. */
  list: Job[];
  /** Occurrences of links for which the list had no room. */
  leftOut: number;
}

// These bounds keep memory flat on any site. The JSON report has everything.
const MAX_JOBS: Record<Severity, number> = { major: 20_000, minor: 20_000, info: 5_000 };
const MAX_PLACES_OF_A_JOB = 25_000;
const MAX_VERSIONS_OF_A_JOB = 2000;
const MAX_PLACES: Record<Severity, number> = { major: 100_000, minor: 100_000, info: 25_000 };

/** By severity, then new before known, then traffic, then pages. */
export function byUrgency(a: Pick<Job, 'severity' | 'link' | 'traffic' | 'pages'>, b: typeof a): number {
  return (
    rank(b.severity) - rank(a.severity) ||
    Number(b.link.baseline === 'new') - Number(a.link.baseline === 'new') ||
    (b.traffic ?? 0) - (a.traffic ?? 0) ||
    b.pages - a.pages
  );
}

/** Among equals a rare kind goes first, or a template's 500 would bury it. */
function ranked(jobs: Job[]): Job[] {
  const sizes = new Map<string, number>();
  for (const job of jobs) sizes.set(kindOf(job), (sizes.get(kindOf(job)) ?? 0) + 1);
  const peers = new Map(jobs.map((job) => [job, sizes.get(kindOf(job)) ?? 0]));
  return jobs.sort(
    (a, b) =>
      byUrgency(a, b) || (peers.get(a) ?? 0) - (peers.get(b) ?? 0) || compareText(a.link.url, b.link.url),
  );
}

/** Equal for the sightings of one job. A missing file is one job, however many `../` lead to it from each page. */
export function jobKey(sighting: Sighting): string {
  const link = sighting[0]?.occurrences[0];
  const suggestion = suggestionOf(sighting);
  const isAboutTarget =
    !suggestion && link?.url !== '' && sighting.every((fault) => !fault.occurrences[0]?.span);
  const identity = (isAboutTarget && link?.resolved && withoutFragment(link.resolved)) || link?.url;
  const codes = sighting.map(({ finding }) => finding.code).join();
  return `${sighting[0]?.finding.severity}${link && markOf(link)} ${codes} ${suggestion?.url ?? ''}\n${identity}`;
}

export function jobId(key: string): string {
  return fingerprintHash(key).slice(0, 12);
}

interface Growing {
  job: Job;
  lastPage?: string;
  versions: Map<string, Version>;
}

const known = new WeakMap<ReportView, Jobs>();

/** Gathers jobs from a report's findings, one page at a time. */
export class JobCollector {
  readonly #jobs = new Map<string, Growing>();
  readonly #budgets = new Map<string, { jobs: number; places: number }>();
  readonly #wording: Wording;
  #leftOut = 0;

  constructor(wording: Wording) {
    this.#wording = wording;
  }

  addPage(findings: Finding[]): void {
    for (const sighting of sightingsOf(findings)) this.#add(sighting);
  }

  /** Makes these the jobs that `jobsOf` gives for `report`. */
  attachTo(report: ReportView): Jobs {
    const list = ranked(Array.from(this.#jobs.values(), ({ job }) => job));
    for (const job of list) markRepeated(job);
    const jobs = { list, leftOut: this.#leftOut };
    known.set(report, jobs);
    return jobs;
  }

  #add(sighting: Sighting): void {
    const { finding, occurrences = [] } = sighting[0] ?? {};
    const [link] = occurrences;
    if (!finding || !link) return;
    const { severity, page, file, traffic } = finding;
    // However many findings the baseline knows, a new one has room.
    const group = severity + markOf(link);
    let budget = this.#budgets.get(group);
    if (!budget) this.#budgets.set(group, (budget = { jobs: 0, places: 0 }));
    const key = jobKey(sighting);
    let entry = this.#jobs.get(key);
    if (!entry && budget.jobs++ >= MAX_JOBS[severity]) {
      this.#leftOut += occurrences.length;
      return;
    }
    if (!entry) this.#jobs.set(key, (entry = this.#start(key, link, severity, sighting)));

    const { job, versions } = entry;
    if (entry.lastPage !== pageOf(finding)) {
      entry.lastPage = pageOf(finding);
      job.pages++;
      if (traffic !== undefined) job.traffic = (job.traffic ?? 0) + traffic;
    }
    job.occurrences += occurrences.length;
    for (const occurrence of occurrences) {
      const { length } = job.places;
      if (length > 0 && (length >= MAX_PLACES_OF_A_JOB || budget.places >= MAX_PLACES[severity])) break;
      const name = versionKey(occurrence);
      let version = versions.get(name);
      if (!version && versions.size >= MAX_VERSIONS_OF_A_JOB) continue;
      if (!version) versions.set(name, (version = versionOf(occurrence, sighting, this.#wording)));
      const { line, column, written_in } = occurrence;
      job.places.push({ page, file, line, column, written_in, traffic, version });
      budget.places++;
    }
  }

  #start(key: string, first: Occurrence, severity: Severity, sighting: Sighting): Growing {
    const version = versionOf(first, sighting, this.#wording);
    const traffic = sighting.find(({ occurrences }) => occurrences[0]?.traffic !== undefined)?.occurrences[0]
      ?.traffic;
    const { link, problems } = version;
    return {
      job: {
        id: jobId(key),
        link,
        problems,
        severity,
        suggestion: suggestionOf(sighting),
        traffic,
        ownTraffic: traffic,
        pages: 0,
        occurrences: 0,
        places: [],
      },
      versions: new Map([[versionKey(first), version]]),
    };
  }
}

/** A footer link on 400 pages is one job. Several formats of one report share the work. */
export function jobsOf(report: ReportView): Jobs {
  const jobs = known.get(report);
  if (jobs) return jobs;
  const collector = new JobCollector(report);
  for (const findings of byPage(report.findings)) collector.addPage(findings);
  return collector.attachTo(report);
}
