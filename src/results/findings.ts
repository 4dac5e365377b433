import { bySeverityThenCode } from '../lint/describe.js';
import type { StoredFinding } from '../model/verdict.js';
import type { StoredPage } from '../store/judged-pages.js';

export function findingsOf({ verdict, siteVerdict }: StoredPage): StoredFinding[] {
  return [...(verdict?.findings ?? []), ...(siteVerdict?.findings ?? [])].sort(bySeverityThenCode);
}
