import type { Occurrence } from '../../lint/schema.js';
import { shorten } from '../../messages/wording.js';
import { markOf } from '../failing.js';
import type { Finding, ReportedCause, ReportView } from '../schema.js';
import { byPage } from './by-page.js';
import { sightingsOf } from './by-url.js';
import { byUrgency, jobId, jobKey, jobsOf } from './collector.js';
import { EVIDENCE, type Evidence } from './evidence.js';
import { pageOf, type Job } from './link-issue.js';

/** The jobs that one edit mends. `link` is that of the first. */
export interface SharedCause
  extends
    Pick<ReportedCause, 'evidence' | 'title' | 'fix' | 'severity' | 'pages' | 'traffic'>,
    Pick<Job, 'link'> {
  jobs: [Job, ...Job[]];
}

function causeOf(
  jobs: SharedCause['jobs'],
  codes: ReportView['codes'],
  evidence?: Evidence,
  key = '',
): SharedCause {
  const [first] = jobs;
  const {
    severity,
    link,
    problems: [problem],
  } = first;
  const { subject, fix } = evidence?.describe(first, key) ?? { subject: `“${shorten(link.url, 100)}”` };
  const pages = new Map<string, number>();
  for (const { places } of jobs) for (const place of places) pages.set(pageOf(place), place.traffic ?? 0);
  const traffic = [...pages.values(), ...jobs.map(({ ownTraffic = 0 }) => ownTraffic)].reduce(
    (sum, value) => sum + value,
    0,
  );
  // A job of very many pages keeps only the first.
  const most = (measure: (job: Job) => number, least: number): number =>
    jobs.reduce((max, job) => Math.max(max, measure(job)), least);
  return {
    evidence: evidence?.name ?? 'single',
    title: `${codes[problem?.code ?? '']?.title}: ${subject}`,
    fix: fix ?? problem?.fix ?? '',
    severity,
    link,
    pages: most((job) => job.pages, pages.size),
    traffic: jobs.some((job) => job.traffic !== undefined)
      ? most((job) => job.traffic ?? 0, traffic)
      : undefined,
    jobs,
  };
}

function group({ codes }: ReportView, all: Job[]): SharedCause[] {
  const causes: SharedCause[] = [];
  const open = new Set(all);
  for (const evidence of EVIDENCE) {
    const groups = new Map<string, { key: string; jobs: SharedCause['jobs'] }>();
    for (const job of open) {
      const key = evidence.keyOf(job);
      const name = `${job.severity} ${markOf(job.link)} ${job.problems[0]?.code} ${key}`;
      if (key !== undefined && !groups.get(name)?.jobs.push(job)) groups.set(name, { key, jobs: [job] });
    }
    for (const { key, jobs } of groups.values()) {
      if (jobs.length < evidence.least) continue;
      for (const job of jobs) open.delete(job);
      causes.push(causeOf(jobs, codes, evidence, key));
    }
  }
  for (const job of open) causes.push(causeOf([job], codes));
  const order = new Map(all.map((job, index) => [job, index]));
  return causes.sort((a, b) => byUrgency(a, b) || (order.get(a.jobs[0]) ?? 0) - (order.get(b.jobs[0]) ?? 0));
}

const known = new WeakMap<ReportView, SharedCause[]>();

/** Each job is in exactly one. What to fix first comes first. */
export function causesOf(report: ReportView): SharedCause[] {
  let causes = known.get(report);
  if (!causes) known.set(report, (causes = group(report, jobsOf(report).list)));
  return causes;
}

export function* reportedCauses(report: ReportView): Generator<ReportedCause> {
  for (const { evidence, title, fix, severity, pages, traffic, link, jobs: all } of causesOf(report)) {
    const jobs = all.map(({ link: { url }, problems, suggestion, places }) => ({
      url,
      codes: problems.map(({ code }) => code),
      suggestion,
      pages: [...new Set(places.map(({ page }) => page))],
    }));
    const baseline = markOf(link) || undefined;
    yield {
      evidence,
      title,
      fix,
      severity,
      codes: [...new Set(jobs.flatMap(({ codes }) => codes))],
      links: jobs.length,
      pages,
      traffic,
      baseline,
      jobs,
    };
  }
}

/** For formats that list occurrences: each page's findings, with the cause of each occurrence that shares one. */
export function* withCauses(report: ReportView): Generator<[Finding[], Map<Occurrence, SharedCause>]> {
  const shared = causesOf(report).filter(({ jobs }) => jobs.length > 1);
  const byJob = new Map(shared.flatMap((cause) => cause.jobs.map(({ id }) => [id, cause])));
  for (const findings of byPage(report.findings)) {
    const causes = new Map<Occurrence, SharedCause>();
    for (const sighting of byJob.size > 0 ? sightingsOf(findings) : []) {
      const cause = byJob.get(jobId(jobKey(sighting)));
      if (cause)
        for (const { occurrences } of sighting)
          for (const occurrence of occurrences) causes.set(occurrence, cause);
    }
    yield [findings, causes];
  }
}
