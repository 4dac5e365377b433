import * as z from 'zod';
import { EXTERNAL_STATUSES } from '../analysis/external/status.js';
import { planSummary, redirectRowSchema, unverifiedSchema, variantGroupSchema } from '../analysis/schema.js';
import { SEVERITIES } from '../lint/rule-api/severity.js';
import type { HasTrait } from '../lint/rule-api/traits.js';
import { severity, wholeNumber } from '../lint/schema.js';
import { listSummary } from '../tables/schema.js';
import { causeSchema, findingSchema, pageSchema } from './item-schemas.js';

export const baselineEntrySchema = z.object({
  code: z.string(),
  url: z
    .string()
    .describe("Resolved, without the site's origin, and with session values and asset hashes masked"),
  pages: z.array(z.string()).describe('The first few pages that held it'),
  written: z.string().optional().describe('As the page had it, if resolving it hid the fault'),
});

const earlierEntrySchema = baselineEntrySchema.extend({
  severity: severity.optional(),
  other_pages: z.array(z.string()).optional().describe('If the baseline is a report: up to 200 more pages'),
  page_count: wholeNumber.optional().describe('If the baseline is a report: the number of all its pages'),
});

const PAGE_CHANGES = ['gone', 'not_reached', 'redirected', 'noindex', 'added'] as const;

const pageChange = z.object({
  change: z.enum(PAGE_CHANGES).describe('not_reached: the page failed, or the later run did not request it'),
  url: z.string(),
  title: z.string().optional(),
  content_hash: z.string().optional(),
  status: z.number().optional(),
  to: z.string().optional().describe('Where it redirects, or the page that matches it with high confidence'),
  reason: z.string().optional().describe('What the matching page has in common with it'),
});

const pastRun = z.object({
  date: z.string(),
  score: z.number().nullable(),
  pages: wholeNumber,
  major: wholeNumber.describe('Links, like the other two'),
  minor: wholeNumber,
  info: wholeNumber,
});

const comparison = z.object({
  file: z.string(),
  is_first: z.boolean().optional().describe('There was no baseline before this run wrote it'),
  date: z.string().optional().describe('The day of the earlier run'),
  score: z.number().optional().describe('That of the earlier run'),
  new: wholeNumber.describe('Distinct pairs of code and URL, like the other three'),
  known: wholeNumber,
  new_checks: wholeNumber.optional().describe('Found by checks that are later than the baseline'),
  fixed: z.array(earlierEntrySchema),
  not_checked: z
    .array(earlierEntrySchema)
    .describe('Not seen, but their pages or targets were not checked either'),
  page_changes: z
    .array(pageChange)
    .optional()
    .describe('If the baseline is a report: what became of its indexable pages'),
});

const run = z.object({
  mode: z.enum(['crawl', 'check', 'list', 'redirects']),
  targets: z.array(z.string()),
  site: z
    .object({ hosts: z.array(z.string()), subdomains: z.boolean() })
    .describe('What counts as the site itself'),
  started_at: z.string(),
  duration_ms: z.number(),
  complete: z.boolean(),
  stopped_by: z
    .enum(['max_pages', 'max_depth', 'page_cap', 'interrupt', 'site_unavailable', 'executor'])
    .nullable(),
  rules_version: z
    .string()
    .optional()
    .describe('The latest version whose checks ran; absent in reports of 0.1'),
  fail_on: z.enum([...SEVERITIES, 'never']),
  exit_code: z.literal([0, 1, 3]),
  untrusted: z.array(z.string()).describe('Why the result cannot be trusted; empty if it can'),
  hints: z.array(z.string()),
  state: z.string().optional().describe('The state file that continues an unfinished crawl'),
});

const summary = z.object({
  pages_checked: wholeNumber,
  pages_failed: wholeNumber,
  pages_skipped: wholeNumber,
  left_out_of_traps: wholeNumber
    .optional()
    .describe('Of the skipped URLs, those whose URL pattern had stopped giving content'),
  urls_checked: wholeNumber,
  external_urls: wholeNumber.describe(
    'Links to other sites, which are linted, and requested only with --external',
  ),
  external: z
    .record(z.enum(EXTERNAL_STATUSES), wholeNumber)
    .optional()
    .describe('With --external: what their distinct URLs came to'),
  unchecked_above_base: wholeNumber
    .optional()
    .describe('Distinct URLs of the site that lie outside the start folder or the base URL'),
  unchecked_until_built: wholeNumber
    .optional()
    .describe('Links in source files whose target only the built site can show'),
  older_than_change: wholeNumber
    .optional()
    .describe('With --changed-since: occurrences that the change did not cause'),
  ignored: wholeNumber.describe(
    'Findings that an ignore in the config or in the page hid, in whole or in part',
  ),
  score: z
    .number()
    .nullable()
    .describe(
      'The mean over checked pages, or the percentage of a plan’s checked rows that passed; null if nothing was linted',
    ),
  by_severity: z.partialRecord(severity, wholeNumber),
  by_code: z.record(z.string(), wholeNumber),
});

const urlPattern = z.object({
  pattern: z.string(),
  requested: wholeNumber,
  with_content: wholeNumber.describe('Pages that held text or files that no earlier page had'),
  left_out: wholeNumber,
});

/** The head of a report: everything except the lists, which can be too long to hold in memory. */
export const headSchema = z.object({
  schema_version: z.literal(1),
  tool: z.object({ name: z.literal('hreflint'), version: z.string() }),
  run,
  summary,
  url_patterns: z.array(urlPattern).optional().describe('In a crawl: the largest URL patterns'),
  list: listSummary.optional(),
  plan: planSummary.optional(),
  baseline: comparison.optional(),
  history: z
    .array(pastRun)
    .optional()
    .describe('If the baseline is a report: up to 24 earlier runs, oldest first'),
  rules: z.record(
    z.string(),
    z.object({ title: z.string(), class: z.string(), weight: z.number(), applies_to: z.string() }),
  ),
  codes: z.record(
    z.string(),
    z.object({
      rule: z.string(),
      title: z.string(),
      why: z.string(),
      fix: z.string().optional(),
      for_editors: z.string().optional(),
      cases: z
        .record(z.string(), z.string())
        .optional()
        .describe('Other instructions, by an occurrence’s value case'),
      topic: z.string().optional(),
      not_run: z.string().optional().describe('Why this run could not find it'),
      reason: z.string().optional().describe('The template of its findings’ reasons'),
      conditional_citations: z.array(z.string()).optional(),
      since: z.string().optional(),
      traits: z.array(z.string()).optional(),
    }),
  ),
});

const uncheckedLink = z.object({
  url: z.string().describe('As written'),
  page: z.string(),
  file: z.string().optional(),
  line: z.number().nullable(),
  column: z.number().nullable(),
  cause: z.string(),
  cause_code: z.string().describe('The cause, for programs'),
});

const lists = z.object({
  pages: z.array(pageSchema),
  findings: z.array(findingSchema),
  variant_groups: z.array(variantGroupSchema),
  loose_groups: z.array(variantGroupSchema).describe('In a list: what the level loose would merge besides'),
  unverified: z
    .array(unverifiedSchema)
    .optional()
    .describe('With --external: the URLs of other sites that are neither broken nor fine'),
  unchecked_links: z.array(uncheckedLink).optional().describe('The links that unchecked_until_built counts'),
  redirects: z.array(redirectRowSchema).optional().describe('One per row of a plan, heaviest traffic first'),
});

export const reportSchema = headSchema.extend({
  causes: z
    .array(causeSchema)
    .optional()
    .describe('The findings, grouped by the edit that mends them; absent in reports of 0.1'),
  ...lists.shape,
});

type Lists = Required<z.infer<typeof lists>>;
export type ListName = keyof Lists;
export const LIST_NAMES = Object.keys(lists.shape) as ListName[];

export function itemSchemaOf(name: ListName): z.ZodType {
  const list = lists.shape[name];
  return ('element' in list ? list : list.unwrap()).element;
}
export type ReportedCause = z.infer<typeof causeSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Page = z.infer<typeof pageSchema>;
export type BaselineEntry = z.infer<typeof earlierEntrySchema>;
export type PageChange = z.infer<typeof pageChange>;
export type PastRun = z.infer<typeof pastRun>;
export type UrlPattern = z.infer<typeof urlPattern>;
export type UncheckedLink = z.infer<typeof uncheckedLink>;
export type Run = z.infer<typeof run>;
export type Summary = z.infer<typeof summary>;
export type ReportHead = z.infer<typeof headSchema>;
export type Report = z.infer<typeof reportSchema>;

export type ListViews = { [Name in ListName]: Iterable<Lists[Name][number]> };

/** A report whose lists are read on demand, any number of times. Findings come in the order of their pages. */
export interface ReportView extends ReportHead, ListViews {
  /** This function also works for a report that is too old to list the traits of its codes. */
  hasTrait: HasTrait;
  /** Returns a code's wording, taken from the current rules if the report is too old to include it. */
  wordingOf: (code: string) => Partial<ReportHead['codes'][string]>;
}

/** Returns the names of the lists in this report's JSON. A list that only some runs make is left out of the others. */
export function listsIn({ summary, plan }: ReportHead): ListName[] {
  const isMade: Partial<Record<ListName, boolean>> = {
    unverified: Boolean(summary.external),
    unchecked_links: Boolean(summary.unchecked_until_built),
    redirects: Boolean(plan),
  };
  return LIST_NAMES.filter((name) => isMade[name] ?? true);
}

export function headOf(report: ReportView): ReportHead {
  const entries = Object.entries(report).filter(([key]) => key in headSchema.shape);
  return Object.fromEntries(entries) as ReportHead;
}
