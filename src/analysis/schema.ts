// The parts of the JSON report that the analysis fills in.
import * as z from 'zod';
import { severity, wholeNumber } from '../lint/schema.js';
import { unreadableRows } from '../tables/schema.js';
import { LEVELS } from '../uri/keys.js';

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
  omitted: wholeNumber.optional().describe('Lighter spellings that count in the total, and are not listed'),
});

export const unverifiedSchema = z.object({
  url: z.string(),
  status: z.number().optional(),
  cause: z.string(),
  cause_code: z.string(),
  linked_from: z.string().describe('One of the pages or files that link to it'),
});

export const redirectRowSchema = z.object({
  line: wholeNumber.describe('Its row in the plan'),
  from: z.string(),
  expected: z.string().nullable().describe('The new URL; null if the plan names none'),
  expected_status: z.literal([301, 302, 307, 308, 410]).optional().describe('If the plan names one'),
  hops: z.array(
    z.object({ status: z.number().describe('200 for an instant meta refresh'), location: z.string() }),
  ),
  final: z.string().nullable().describe('Where it ends; null for a loop, or if it was not requested'),
  status: z.number().nullable().describe('That of the final URL'),
  verdict: z
    .enum(['passed', 'faulty', 'unchecked', 'excluded'])
    .describe('faulty: it has a minor or major finding'),
  problems: z.array(z.object({ code: z.string(), severity, note: z.string().optional() })),
  cause: z.string().optional().describe('Why its end is unknown'),
  traffic: z.number().optional(),
});

export const planSummary = z.object({
  old_column: z.string().optional(),
  new_column: z.string().optional(),
  status_column: z.string().optional(),
  metric: z.string().optional(),
  rows: wholeNumber.describe('The sum of the next four'),
  passed: wholeNumber,
  faulty: wholeNumber,
  unchecked: wholeNumber,
  excluded: wholeNumber,
  unreadable: wholeNumber,
  unreadable_rows: unreadableRows,
});

export type Unverified = z.infer<typeof unverifiedSchema>;

export type RedirectRow = z.infer<typeof redirectRowSchema>;

export type PlanSummary = z.infer<typeof planSummary>;

export type VariantGroup = z.infer<typeof variantGroupSchema>;
