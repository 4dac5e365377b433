// Reads the redirects in a host's settings: `vercel.json`, `firebase.json` and `netlify.toml`.
import { text as wholeText } from 'node:stream/consumers';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { UserError } from '../../errors.js';
import type { Row } from '../layout.js';
import { asRule, HAS_CONDITION } from './rule.js';

const strings = z.record(z.string(), z.string());
const condition = z.strictObject({
  type: z.literal('query'),
  key: z.string(),
  value: z.string().regex(/^(?:[^\\^$*+?()[\]{}|]|\\\W)+$/),
});
const common = z.strictObject({
  source: z.string(),
  destination: z.string(),
  permanent: z.boolean().optional(),
  statusCode: z.number().optional(),
  type: z.number().optional(),
  has: z.array(condition).optional(),
});
const ofNetlify = z.strictObject({
  from: z.string(),
  to: z.string(),
  status: z.number().optional(),
  force: z.boolean().optional(),
  query: strings.optional(),
});
const file = z.union([
  z.array(z.unknown()),
  z.object({ redirects: z.array(z.unknown()) }).transform(({ redirects }) => redirects),
  z
    .object({ hosting: z.object({ redirects: z.array(z.unknown()) }) })
    .transform(({ hosting }) => hosting.redirects),
]);

const unescaped = (text: string): string => text.replace(/\\(\W)/g, '$1');

function withQuery(path: string, parameters: [string, string][]): string {
  const query = parameters
    .map((pair) => pair.map((text) => text.replace(/[%&+#]/g, encodeURIComponent)).join('='))
    .join('&');
  return query ? `${path}?${query}` : path;
}

function ruleIn(entry: unknown, line: number): Row {
  const row: Row = { line, cells: [JSON.stringify(entry)], url: '', weight: 1 };
  const netlify = ofNetlify.safeParse(entry).data;
  if (netlify)
    return asRule(
      { ...row, url: withQuery(netlify.from, Object.entries(netlify.query ?? {})) },
      netlify.to,
      netlify.status,
    );
  const rule = common.safeParse(entry).data;
  if (!rule) return { ...row, fault: `${HAS_CONDITION}, or has settings that are not known` };
  const { source, destination, permanent, statusCode, type, has = [] } = rule;
  // In a source, these characters are a pattern unless a backslash escapes them.
  const path = /(?<!\\)[(){}*+?]|(?<!\\|^https?):/.test(source) ? '/*' : unescaped(source);
  const url = withQuery(
    path,
    has.map(({ key, value }) => [key, unescaped(value)]),
  );
  return asRule(
    { ...row, url },
    destination,
    statusCode ?? type ?? (permanent === undefined ? undefined : permanent ? 308 : 307),
  );
}

/** Returns a row for each redirect. Its number is its place in the list, since the parsers give no lines. */
export async function rulesInSettings(text: AsyncIterable<string>, isToml: boolean): Promise<Row[]> {
  const source = await wholeText(text);
  const entries = file.safeParse(isToml ? parseToml(source) : JSON.parse(source)).data;
  if (!entries) throw new UserError('it has no list named “redirects”');
  return entries.map((entry, index) => ruleIn(entry, index + 1));
}
