import { visible } from '../../uri/characters.js';
import { fingerprintHash, Fingerprints } from '../fingerprint.js';
import { firstInSources, oneLineOf, pathInRepository, pathOfPage } from '../issues/for-ci.js';
import { withCauses } from '../issues/root-causes.js';
import { placeToEdit, uncheckedNotes } from '../phrases.js';
import type { ReportView } from '../schema.js';

/** Yields a GitLab Code Quality report. It includes known findings, because GitLab compares two pipelines itself. */
export function* gitlab(report: ReportView): Generator<string> {
  const fingerprints = new Fingerprints(report.run.site, report.hasTrait);
  const isFirst = firstInSources();
  let separator = '\n';
  const item = (
    check_name: string,
    severity: string,
    description: string,
    fingerprint: string,
    path: string,
    begin: number,
  ): string => {
    const text =
      separator +
      JSON.stringify({
        check_name,
        severity,
        description,
        fingerprint,
        location: { path, lines: { begin } },
      });
    separator = ',\n';
    return text;
  };
  yield '[';
  for (const reason of report.run.untrusted)
    yield item('untrusted_run', 'blocker', visible(reason), fingerprintHash(reason), '.', 1);
  for (const note of uncheckedNotes(report))
    yield item('unchecked_links', 'info', note, fingerprintHash('unchecked_links'), '.', 1);
  for (const [findings, causes] of withCauses(report)) {
    // GitLab drops an item whose fingerprint repeats.
    const repeats = new Map<string, number>();
    for (const [finding, occurrence, url] of fingerprints.of(findings)) {
      const { code, severity } = finding;
      if (!isFirst(code, occurrence)) continue;
      const { file, page, line } = placeToEdit({ ...finding, ...occurrence });
      const path = file === undefined ? pathOfPage(fingerprints.stable(page)) : pathInRepository(file);
      const nth = repeats.get(`${code} ${url}`) ?? 0;
      repeats.set(`${code} ${url}`, nth + 1);
      yield item(
        code,
        severity,
        oneLineOf(report, finding, occurrence, causes.get(occurrence)),
        fingerprintHash(
          code,
          url,
          (report.plan ? undefined : finding.file) ?? fingerprints.stable(page),
          nth,
        ),
        path,
        line ?? 1,
      );
    }
  }
  yield '\n]\n';
}
