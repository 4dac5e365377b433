import type { VariantGroup } from '../analysis/schema.js';
import { comparisonKey } from '../uri/keys.js';
import type { ReportView } from './schema.js';

/**
 * Yields each page that appears under several spellings once, the highest total first. If the level `loose` merges a
 * group with others, only the merged group is yielded.
 */
export function* splitPages({ variant_groups, loose_groups }: ReportView): Generator<VariantGroup> {
  const merged = new Set<string>();
  for (const { key } of loose_groups) merged.add(key);
  const loose = loose_groups[Symbol.iterator]();
  let next = loose.next();
  for (const group of variant_groups) {
    if (merged.size > 0 && merged.has(comparisonKey(group.key, { level: 'loose' }))) continue;
    for (; !next.done && next.value.total >= group.total; next = loose.next()) yield next.value;
    yield group;
  }
  for (; !next.done; next = loose.next()) yield next.value;
}
