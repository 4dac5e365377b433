import * as z from 'zod';
import { wholeNumber } from '../lint/schema.js';
import { LEVELS } from '../uri/keys.js';

export const unreadableRows = z
  .array(z.object({ line: wholeNumber, cause: z.string() }))
  .describe('The first 100');

export const listSummary = z.object({
  kind: z.enum(['list', 'table', 'log']),
  column: z.string().optional(),
  metric: z.string().optional(),
  level: z.enum(LEVELS),
  decoded: z.boolean().describe('The export holds decoded paths, which are grouped and not linted'),
  rows: wholeNumber,
  distinct: wholeNumber,
  groups: wholeNumber,
  loose_groups: wholeNumber,
  total: z.number(),
  unreadable: wholeNumber,
  unreadable_rows: unreadableRows,
});

export type ListSummary = z.infer<typeof listSummary>;
