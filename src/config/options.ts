import * as z from 'zod';
import { SKIPPED_SCHEMES } from '../lint/links/found-link.js';
import { SEVERITIES } from '../lint/rule-api/severity.js';
import { RULES_VERSIONS } from '../lint/rule-api/versions.js';
import { LEVELS } from '../uri/keys.js';

export const EXPORT_FORMATS = [
  'nginx',
  'nginx-map',
  'apache',
  'caddy',
  'netlify',
  'cloudflare',
  'vercel',
  'wordpress',
  'csv',
] as const;

const severityByCode = z.record(z.string(), z.enum([...SEVERITIES, 'off']));
const whole = z.number().int();
const text = z.string().min(1);
const webUrl = z.url({ protocol: /^https?$/, error: 'expected a URL that starts with http:// or https://' });
const host = z.string().regex(/^[^/\s@*]+$/, 'expected a host such as shop.example.com');
const expires = z.iso.date({ error: 'expected a date such as 2027-03-31' }).optional();

function isDecodable(url: string): boolean {
  try {
    return decodeURIComponent(url) !== '';
  } catch {
    return false;
  }
}

const ignore = z
  .strictObject({
    url: z.array(text).optional(),
    codes: z.array(text).optional(),
    reason: z.string().optional(),
    expires,
  })
  .refine((entry) => entry.url ?? entry.codes, 'an ignore needs url, codes or both');

const override = z.strictObject({
  pages: z.array(text),
  severity: severityByCode,
  reason: z.string().optional(),
  expires,
});

const limits = z.strictObject({
  document_mb: z.number().positive().max(500).default(50),
  markdown_mb: z.number().positive().default(5),
  nesting: whole.positive().default(50_000),
  header_kb: whole.positive().default(256),
  redirects: whole.nonnegative().default(10),
  robots_kib: whole.positive().default(500),
  pages: whole.positive().default(1_000_000),
  url_bytes: whole.positive().default(8000),
  segment_repeats: whole.positive().default(3),
  family_sample: whole.nonnegative().default(100),
  traffic_urls: whole.nonnegative().default(1000),
  wait_seconds: z.number().positive().default(300),
});

/** The keys of crawler.config.yaml, which are also the library's options. That file explains each. */
export const optionsSchema = z.strictObject({
  fail_on: z.enum([...SEVERITIES, 'never']).default('minor'),
  format: text.default('text'),
  verbose: z.boolean().default(false),
  reports: z.array(text).optional(),
  baseline: text.optional(),
  update_baseline: z.boolean().default(false),
  baseline_ignore_parameters: z.array(text).default([]),
  min_pages: whole.nonnegative().default(0),
  max_failed_percent: z.number().min(0).max(100).default(5),

  rules_version: z.enum(RULES_VERSIONS).optional(),
  severity: severityByCode.default({}),
  rule_options: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  overrides: z.array(override).default([]),
  ignore: z.array(ignore).default([]),
  plugins: z.array(text).default([]),
  attributes: z.array(text).default([]),
  ignore_selectors: z.array(text).default([]),
  parser: z.enum(['auto', 'cheerio']).default('auto'),
  skip_schemes: z.array(text).default(SKIPPED_SCHEMES),

  max_pages: whole.positive().optional(),
  max_depth: whole.nonnegative().optional(),
  include: z.array(text).default([]),
  exclude: z.array(text).default([]),
  hosts: z.array(host).default([]),
  subdomains: z.boolean().default(false),
  sitemaps: z.array(text).default([]),
  find_sitemaps: z.boolean().default(true),
  external: z.boolean().default(false),
  external_cache: text.optional(),
  pages: text.optional(),
  follow: z.array(text).default([]),
  follow_unsafe: z.array(text).default([]),
  unsafe: z
    .strictObject({ tokens: z.array(text), verbs: z.array(text), admin_areas: z.array(text) })
    .partial()
    .default({}),
  ignore_robots: z.boolean().default(false),
  state: text.optional(),

  concurrency: whole.positive().max(1000).default(8),
  rate: z.number().positive().optional(),
  timeout: z.number().positive().max(3600).default(30),
  retries: whole.nonnegative().default(2),
  threads: whole.positive().max(64).optional(),
  cache: z.boolean().default(true),
  user_agent: text.optional(),

  basic_auth: z.string().regex(/:/, 'expected user:password').optional(),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
      z.string().regex(/^[\t -~\xa0-\xff]*$/, 'expected one line of Latin-1 text'),
    )
    .default({}),
  cookie_file: text.optional(),
  login: z.strictObject({ url: text, fields: z.record(text, z.string()) }).optional(),
  challenge_markers: z.array(text).default([]),
  ca_file: text.optional(),
  insecure: z.boolean().default(false),
  map_origin: z.record(webUrl, webUrl).default({}),

  render: z.boolean().default(false),
  render_wait: z.number().positive().default(10),
  render_wait_for: text.optional(),
  browser_path: text.optional(),
  redis: z
    .url({ protocol: /^rediss?$/, error: 'expected a URL such as redis://localhost:6379' })
    .refine(isDecodable, 'a % in it must be written as %25')
    .optional(),
  worker_wait: z.number().positive().default(20),
  slots: whole.positive().default(8),

  base_url: webUrl.optional(),
  source: z.boolean().default(false),
  changed_since: text.optional(),
  locate_in: text.optional(),
  markdown_templates: z.boolean().default(false),
  markdown_targets: z.boolean().default(false),

  traffic: z.union([text, z.array(text)]).optional(),
  column: text.optional(),
  metric: text.optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  level: z.enum(LEVELS).default('analytics'),
  strip_tracking: z.boolean().default(false),
  output: text.optional(),

  site: text.optional(),
  old_column: text.optional(),
  new_column: text.optional(),
  as: z.enum(EXPORT_FORMATS).optional(),
  to: text.optional(),
  renames: z.boolean().default(false),

  limits: limits.prefault({}),
});

/** The options as a user gives them. */
export type Config = z.input<typeof optionsSchema>;
/** The options after validation, with the defaults filled in. */
export type Options = z.output<typeof optionsSchema>;
export type Limits = Options['limits'];
