import * as z from 'zod';
import { CARRIERS, REGIONS, ROLE_NAMES } from './roles.js';

/** A link together with the place where it appears. Every other link type is derived from this one. */
export const placeSchema = z.object({
  url: z.string().describe('As written, after entity decoding and trimming'),
  line: z.number().nullable().describe('1-based; null for a header, a rendered link or an address'),
  column: z.number().nullable().describe('1-based, in UTF-16 units: the first offending character'),
  element: z.string(),
  attribute: z.string(),
  role: z.enum(ROLE_NAMES),
  carrier: z
    .enum(CARRIERS)
    .describe("What it came in: a document's text, an HTTP header, a page's own address, or a row of a list"),
  text: z.string().optional(),
  region: z.enum(REGIONS).optional(),
  found_in: z
    .enum(['served', 'rendered'])
    .optional()
    .describe('In a rendered crawl: whether the server sent the link, or a script made it'),
  silenced: z
    .string()
    .optional()
    .describe(
      'The codes that data-hreflint-ignore or a comment silences there, with spaces between; * for all',
    ),
});

export type Place = z.infer<typeof placeSchema>;
