import * as z from 'zod';
import { citation, newOrKnown, occurrence, severity, suggestion, wholeNumber } from '../lint/schema.js';

export const findingSchema = z.object({
  rule: z.string(),
  code: z.string(),
  severity,
  page: z.string(),
  file: z.string().optional(),
  n: wholeNumber.describe('Distinct URLs as written'),
  reason: z.string(),
  fix: z.string(),
  citations: z.array(citation),
  occurrences: z.array(occurrence),
  omitted: wholeNumber.optional().describe('In a long list: occurrences that are counted, not listed'),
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
  soft_404: z.boolean().optional().describe('It answered 200 with the site’s page for missing addresses'),
  has_content: z.boolean().optional().describe('In a crawl: it held text or files that no earlier page had'),
  content_hash: z
    .string()
    .optional()
    .describe('In a crawl: equal for pages with the same text outside links'),
  copy_of: z
    .string()
    .optional()
    .describe('The page that it repeats. Findings that both have are shown only there'),
  linked_from: z.string().optional(),
  depth: wholeNumber
    .optional()
    .describe("In a crawl: links followed from a start URL; a sitemap's entries have 1"),
  inlinks: wholeNumber
    .optional()
    .describe('How many other checked documents link to it, also through redirects'),
  inlinks_from: z.array(z.string()).optional().describe('The first 10 of those documents'),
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

export const causeSchema = z.object({
  evidence: z
    .enum(['source', 'template', 'target', 'relative', 'folder', 'habit', 'single'])
    .describe('What shows that one edit mends its links'),
  title: z.string(),
  fix: z.string(),
  severity,
  codes: z.array(z.string()),
  links: wholeNumber,
  pages: wholeNumber,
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
