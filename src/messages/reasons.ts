import { messageOf } from '../errors.js';
import { fill, type Values } from './template.js';

/** Why only the built site can show where a link in a source file leads. */
const UNCHECKED = {
  template: 'it holds template code',
  alias: 'it names a package or an alias',
  part_of_pages: 'it is relative, and its file is a part of other pages',
  made_by_build: 'the build may make its target',
  section_without_source: 'its section has no source file, so the build probably makes it',
  unknown_routes: 'the routes of this site’s generator are not known',
  outside_site: 'it leads out of the site',
  outside_repository: 'it leads out of the repository',
};

export type UncheckedReason = keyof typeof UNCHECKED;

export function isUncheckedReason(code: string | undefined): boolean {
  return code !== undefined && code in UNCHECKED;
}

/** The reasons why a URL was not checked, or a file not fixed. `{because}` is filled with the underlying reason. */
const REASONS = {
  excluded: 'it matches an exclude pattern',
  not_included: 'it matches no include pattern',
  outside_folder: "it is outside the start URL's folder",
  too_many_hops: 'it is more than {limit} redirects or sitemaps away (limits.redirects)',
  max_depth: 'it is deeper than --max-depth',
  max_pages: 'the crawl had reached --max-pages',
  not_reached: 'the run ended before it was requested',
  robots_disallowed: 'robots.txt disallows it',
  robots_unreachable: '{because} (when robots.txt was requested, without which nothing may be crawled)',
  robots_unreadable: 'robots.txt could not be read, which forbids all crawling (RFC 9309): {because}',
  private_address: 'it leads to a private address',

  may_act: 'it may change the site: {because} (--follow-unsafe)',
  sign_logout: 'a logout',
  sign_cart: 'a change to a cart',
  sign_token: 'a token or nonce',
  sign_verb: 'an action verb',
  sign_admin: 'an admin area',
  sign_edit: 'an edit or settings screen',
  sign_markup: 'its markup hands it to a script, or asks for confirmation',

  sampled: 'the URL pattern {pattern} had stopped giving pages with content (--follow)',
  service_path: 'the site’s host or CDN answers it, and not the site',
  trap: 'a crawler trap: {because}',
  led_by_link: '{because}; the link that leads there is “{link}”',
  url_too_long: 'it is longer than {limit} bytes (limits.url_bytes)',
  path_repeats: 'its path repeats “{run}” more than {limit} times (limits.segment_repeats)',
  page_echoes: 'the same page answers at ever deeper paths',

  ignored: 'an ignore in the config matches it',
  placeholder: 'its host is reserved for examples',
  holds_secret: 'it holds a secret',
  back_to_site: 'it leads back to a URL of the site that was not checked',
  endless_redirects: 'its redirects do not end, perhaps because it needs a cookie',
  off_plan: 'it leads to a host that the plan does not name (--host)',
  cut_off: 'no other site answered',
  host_given_up: 'its host was not asked again, since {because}',

  error_status: 'the server answered {status}',
  timeout: 'no complete answer within {seconds} s (--timeout)',
  connection_refused: 'the connection was refused',
  connection_reset: 'the connection was reset',
  connection_closed: 'the server closed the connection',
  answer_cut_short: 'the answer was cut short, or its headers disagree on its length',
  malformed_answer: 'its answer is not valid HTTP, though a browser may accept it ({reason})',
  no_such_host: 'the host name does not exist',
  lookup_failed: 'the host name could not be looked up',
  no_https: 'the server does not speak https',
  untrusted_certificate: 'its TLS certificate is not trusted ({reason}); for a private CA pass --ca-file',
  expired_certificate: 'its TLS certificate has expired',
  foreign_certificate: 'its TLS certificate is for another host',
  incomplete_chain: 'the server sends no intermediate certificate, although many browsers accept that',
  headers_too_large: 'its headers are larger than {limit} KB (limits.header_kb)',

  challenge: 'a bot challenge answered in its place',
  wall: 'it is blocked: {because}',
  behind_wall: 'only a blocked page leads to it',
  signal_login: 'the server sent a login form instead of this page',
  signal_same: 'many pages that used to differ now give this same answer',
  read_by_0_1:
    'it comes from a state file of hreflint 0.1, which kept no ids, so fragments on it were not checked',
  not_settled: 'its scripts had not finished within render_wait, so fragments on it were not checked',

  unreadable_file: 'the file cannot be read: {message}',
  unreadable_folder: 'the folder cannot be read: {message}',
  answers_everything: 'the site answers 200 for any address, so this answer proves nothing',
  outside_root: 'it lies outside the folder',
  not_html: 'it is not an HTML page but {type}',
  not_sitemap: 'it is not a sitemap',
  too_large: 'it is larger than {limit} MB (limits.document_mb)',
  markdown_too_large: 'it is larger than {limit} MB (limits.markdown_mb)',
  markdown_too_deep: 'its lists and quotations nest more than {limit} deep',
  damaged_compression: 'its {coding} compression is damaged',
  needs_zstd: 'it is compressed with zstd, which was not asked for and needs Node 22.15 or later',
  too_deep: 'its elements nest more than {limit} deep (limits.nesting)',
  too_deep_for_tree: 'its markup is irregular, and nests too deep to be read (limits.nesting)',
  unreadable: 'it could not be read: {message}',
  browser_hung: 'it hung in the browser for {seconds} s (--timeout)',
  browser_failed: 'the browser failed on it: {message}',
  thread_ended: 'its thread ended',
  thread_failed: 'its thread ended: {message}',
  worker_failed: 'its worker failed: {message}',
  rule_threw: 'the rule "{rule}" threw: {message}',

  compressed: 'it is compressed',
  links_outside: 'a symbolic link leads to it, outside the folder',
  hard_link: 'it is a hard link, which has other names',
  read_only: 'it is read-only',
  other_owner: 'it would get another owner',
  sealed: '{page} loads it with integrity=, so browsers would refuse it',
  hashed_styles: 'its Content-Security-Policy names the hashes of its styles',
  misreads_afterwards: 'its URLs would not read as intended afterwards',

  ...UNCHECKED,

  /** This reason passes on the message of the system or a library. */
  other: '{message}',
};

export type ReasonCode = keyof typeof REASONS;

export interface Reason {
  code: ReasonCode;
  values?: Values;
  because?: Reason;
}

export function describeReason({ code, values, because }: Reason): string {
  return fill(REASONS[code], { ...values, because: because ? describeReason(because) : '' });
}

export function reasonOfError(error: unknown, code: ReasonCode = 'other'): Reason {
  return error instanceof Refusal ? error.reason : { code, values: { message: messageOf(error) } };
}

/** Thrown when one document cannot be checked or fixed, for example because it exceeds a limit. The run continues. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly reason: Reason;

  constructor(code: ReasonCode, values?: Values) {
    super(describeReason({ code, values }));
    this.reason = { code, values };
  }
}
