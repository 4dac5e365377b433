// The parts of the JSON report that the rules fill in.
import * as z from 'zod';
import { placeSchema } from './links/place.js';
import { SEVERITIES } from './rule-api/severity.js';

export const severity = z.enum(SEVERITIES);

export const wholeNumber = z.number().int().nonnegative();

export const newOrKnown = z.enum(['new', 'known']);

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
  span: z
    .tuple([wholeNumber, wholeNumber])
    .optional()
    .describe('The start and end of the offending part of url'),
  note: z.string().optional().describe('What is wrong there, in a few words'),
  values: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe("For its code's reason template"),
  cites: z.array(z.string()).optional().describe("Those of its code's conditional citations that bear on it"),
  traffic: z.number().optional().describe('For a dead URL: its own total in the --traffic files'),
  suggestion: suggestion.optional(),
  edit: z
    .object({
      line: wholeNumber,
      column: wholeNumber,
      end_line: wholeNumber,
      end_column: wholeNumber,
      text: z.string(),
    })
    .optional()
    .describe('In check: the span of the file that the suggestion replaces, and its source text'),
  written_in: z
    .object({ file: z.string(), line: wholeNumber, column: wholeNumber })
    .optional()
    .describe('With --locate-in: where the sources hold this link, if that is certain'),
  since: z.string().optional().describe('Only in reports of 0.2: the first version that found this link'),
  baseline: newOrKnown.optional(),
  new_check: z
    .boolean()
    .optional()
    .describe('In place of baseline: the check is later than the baseline, and fails nothing'),
});

export type Suggestion = z.infer<typeof suggestion>;

export type Citation = z.infer<typeof citation>;

export type Occurrence = z.infer<typeof occurrence>;
