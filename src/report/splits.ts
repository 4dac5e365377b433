import type { VariantGroup } from '../analysis/schema.js';
import { comparisonKey } from '../uri/keys.js';
import type { ReportView } from './schema.js';

/** Each page that goes by several spellings, once, the heaviest first. A group that `loose` merges with others stands inside that one. */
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
