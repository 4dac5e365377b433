import type { Finding } from '../schema.js';

/** Yields a report's findings, one page at a time. */
export function* byPage(findings: Iterable<Finding>): Generator<Finding[]> {
  let page: Finding[] = [];
  for (const finding of findings) {
    if (page[0] && (page[0].page !== finding.page || page[0].file !== finding.file)) {
      yield page;
      page = [];
    }
    page.push(finding);
  }
  if (page.length > 0) yield page;
}
