import { indexAfter } from './passwords.js';
import type { Secrets } from './secrets.js';

/** These fields hold hreflint's own words, which must stay as they are even if a secret is spelt the same. */
const OWN_WORDS = new Set([
  'attribute',
  'baseline',
  'carrier',
  'cause_code',
  'citations',
  'cites',
  'code',
  'differs_by',
  'element',
  'kind',
  'level',
  'outcome',
  'region',
  'resembles',
  'role',
  'safety',
  'severity',
  'verdict',
]);

/** Returns where a span of `url` will be after masking. A problem inside a secret is marked at the start of its label. */
function movedSpan(url: string, [start, end]: [number, number], secrets: Secrets): [number, number] {
  const hidden = secrets.hiddenIn(url);
  const [from, to] = [indexAfter(hidden, start), indexAfter(hidden, end)];
  return [from, to === from && end > start ? from + 1 : to];
}

/** Masks every text in a part of a report, at any depth, and returns the same object. */
export function maskData<Data extends object>(data: Data, secrets: Secrets): Data {
  const fields = data as Record<string, unknown>;
  const { url, span } = data as { url?: string; span?: [number, number] };
  if (url !== undefined && span) fields['span'] = movedSpan(url, span, secrets);
  for (const name of Object.keys(fields)) {
    const value = fields[name];
    if (!value || OWN_WORDS.has(name)) continue;
    if (typeof value === 'string') fields[name] = secrets.mask(value);
    else if (typeof value === 'object') maskData(value, secrets);
  }
  return data;
}

/** Masks each item of a list as it is read. */
export function maskedList<Item extends object>(
  items: () => Iterable<Item>,
  secrets: Secrets,
): Iterable<Item> {
  return {
    *[Symbol.iterator]() {
      for (const item of items()) yield maskData(item, secrets);
    },
  };
}
