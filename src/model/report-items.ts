import * as z from 'zod';
import { LEVELS } from '../uri/keys.js';
import { placeSchema } from './place.js';
import { SEVERITIES } from './severity.js';

// What the lists of a report hold.

export const severity = z.enum(SEVERITIES);
export const tally = z.number().int().nonnegative();

const newOrKnown = z.enum(['new', 'known']);

export const suggestion = z.object({
  url: z.string(),
  safety: z
    .enum(['safe', 'review'])
    .describe('safe: a server that decodes the URL sees the same thing as before'),
  status: z.number().optional().describe('What the site answered when the suggestion was requested'),
});

export const citation = z.object({
  id: z.string(),
  quote: z.string(),
  source: z.string(),
  title: z.string(),
  section: z.string(),
  last_updated: z.string().nullable(),
  retrieved: z.string().optional(),
  url: z.string(),
});

export const occurrence = placeSchema.partial({ role: true, carrier: true }).extend({
  resolved: z.string().nullable().describe('What a browser makes of it; null if it cannot'),
  span: z.tuple([tally, tally]).optional().describe('The start and end of the offending part of url'),
  note: z.string().optional().describe('What is wrong there, in a few words'),
  values: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe("For its code's reason template"),
  cites: z.array(z.string()).optional().describe("Those of its code's conditional citations that bear on it"),
  traffic: z.number().optional().describe('For a dead URL: its own total in the --traffic files'),
  suggestion: suggestion.optional(),
  edit: z
    .object({ line: tally, column: tally, end_line: tally, end_column: tally, text: z.string() })
    .optional()
    .describe('In check: the span of the file that the suggestion replaces, and its source text'),
  written_in: z
    .object({ file: z.string(), line: tally, column: tally })
    .optional()
    .describe('With --locate-in: where the sources hold this link, if that is certain'),
  since: z.string().optional().describe('Only in reports of 0.2: the first version that found this link'),
  baseline: newOrKnown.optional(),
  new_check: z
    .boolean()
    .optional()
    .describe('In place of baseline: the check is later than the baseline, and fails nothing'),
});

export const findingSchema = z.object({
  rule: z.string(),
  code: z.string(),
  severity,
  page: z.string(),
  file: z.string().optional(),
  n: tally.describe('Distinct URLs as written'),
  reason: z.string(),
  fix: z.string(),
  citations: z.array(citation),
  occurrences: z.array(occurrence),
  omitted: tally.optional().describe('In a long list: occurrences that are counted, not listed'),
  traffic: z.number().optional().describe('That of its page'),
  baseline: newOrKnown.optional().describe('new if any occurrence is'),
});

export const pageSchema = z.object({
  url: z.string(),
  file: z.string().optional(),
  kind: z.enum(['html', 'css', 'sitemap', 'robots', 'markdown', 'list', 'asset']),
  outcome: z.enum(['checked', 'redirected', 'missing', 'skipped', 'failed']),
  status: z.number().optional(),
  title: z.string().optional(),
  location: z.string().optional(),
  cause: z.string().optional(),
  cause_code: z.string().optional().describe('The cause, for programs'),
  resembles: z
    .string()
    .optional()
    .describe('Its block signal: login, login_prompt, redirect, shell, empty, duplicate or no_data'),
  has_content: z.boolean().optional().describe('In a crawl: it held text or files that no earlier page had'),
  copy_of: z
    .string()
    .optional()
    .describe('The page that it repeats. Findings that both have are shown only there'),
  linked_from: z.string().optional(),
  depth: tally.optional().describe("In a crawl: links followed from a start URL; a sitemap's entries have 1"),
  inlinks: tally.optional().describe('How many other checked documents link to it, also through redirects'),
  canonical: z.string().optional().describe('The first in its header or head, resolved'),
  noindex: z.boolean().optional().describe('By meta tag or header'),
  in_sitemap: z.boolean().optional().describe('Absent if no sitemap was read'),
  score: z.number().optional(),
  traffic: z
    .number()
    .optional()
    .describe('Its total in the --traffic files, with that of the spellings and redirects that stand for it'),
  observed: z.record(z.string(), z.number()).optional(),
});

export const variantGroupSchema = z.object({
  key: z.string(),
  level: z.enum(LEVELS),
  canonical: z.string(),
  total: z.number(),
  variants: z.array(
    z.object({
      url: z.string(),
      value: z.number().describe('In a list, its weight; on a site, the number of pages that link to it'),
      differs_by: z.array(z.string()).describe('From the canonical spelling'),
      status: z.number().optional(),
      traffic: z.number().optional().describe('Its own total in the --traffic files'),
      linked_from: z.array(z.string()).optional().describe('The first few pages'),
    }),
  ),
  omitted: tally.optional().describe('Lighter spellings that count in the total, and are not listed'),
});

export const unverifiedSchema = z.object({
  url: z.string(),
  status: z.number().optional(),
  cause: z.string(),
  cause_code: z.string(),
  linked_from: z.string().describe('One of the pages or files that link to it'),
});

export const redirectRowSchema = z.object({
  line: tally.describe('Its row in the plan'),
  from: z.string(),
  expected: z.string().nullable().describe('The new URL; null if the plan names none'),
  hops: z.array(z.object({ status: z.number(), location: z.string() })),
  final: z.string().nullable().describe('Where it ends; null for a loop, or if it was not requested'),
  status: z.number().nullable().describe('That of the final URL'),
  verdict: z
    .enum(['passed', 'faulty', 'unchecked', 'excluded'])
    .describe('faulty: it has a minor or major finding'),
  problems: z.array(z.object({ code: z.string(), severity, note: z.string().optional() })),
  cause: z.string().optional().describe('Why its end is unknown'),
  traffic: z.number().optional(),
});

export const causeSchema = z.object({
  evidence: z
    .enum(['source', 'template', 'target', 'relative', 'folder', 'habit', 'single'])
    .describe('What shows that one edit mends its links'),
  title: z.string(),
  fix: z.string(),
  severity,
  codes: z.array(z.string()),
  links: tally,
  pages: tally,
  traffic: z.number().optional(),
  baseline: z.enum(['new', 'known', 'new check']).optional(),
  jobs: z.array(
    z.object({
      url: z.string(),
      codes: z.array(z.string()),
      suggestion: suggestion.optional(),
      pages: z.array(z.string()),
    }),
  ),
});
