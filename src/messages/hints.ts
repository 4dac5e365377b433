import { fill, type Values } from './template.js';

const LOG_IN = 'Set login in the config, or pass --basic-auth, --header or --cookie-file.';

/** The advice and notices that a run shows its user in addition to the findings. Each is one short line. */
const HINTS = {
  robots_block_all: 'robots.txt blocks the whole crawl. If the site is yours, pass --ignore-robots.',
  robots_block: 'robots.txt blocks {pages}. If the site is yours, pass --ignore-robots.',
  robots_unreadable: 'If the site is yours, pass --ignore-robots.',
  login_page: `The site wants a login. ${LOG_IN}`,
  blocked:
    'The server blocked {pages}. Renew the credentials or allow the crawler. If the change is meant, write a new baseline.',
  not_settled:
    'The scripts of {pages}, such as {url}, did not finish. Raise render_wait, or set render_wait_for.',
  one_shell:
    'The site gives the same page at every address, so broken links cannot be found. For a JavaScript app, pass --render.',
  calls_failed: 'The scripts of {pages}, such as {url}, got no data, so some links may be missing.',
  all_excluded: 'Each file that was named is excluded, so there was nothing to check.',
  unread_documents: 'hreflint cannot read {files}, such as {file}. Check the built site for those links.',
  missed_prefix:
    '{urls} would find a file without {prefix}. If the folder is published there, pass --base-url https://example.com{prefix}/.',
  crawl_names_other_origin:
    'Most sitemap and hreflang URLs are on another host. To check them here, pass --map-origin {origin}={own}.',
  check_names_other_origin:
    'Most sitemap and hreflang URLs are on another host. If the folder is published there, pass --base-url {origin}/.',
  habit: 'The site has {code} in {urls}. That advice is shown only once, on {page}.',
  hidden_site:
    'The start page is {how}. That is usual on staging, but it hides a live site from search engines.',
  sampled: "Some URLs were left out as a crawler trap. If they are real pages, pass --follow '{pattern}'.",
  denied: `The site refused {urls} with 401 or 403. ${LOG_IN}`,
  credentials_denied:
    'The site refused {urls} with 401 or 403. Check the credentials, and what their account may see.',
  start_redirects:
    'If that address is the same site, start there or add it with --host. If it is a login, pass --cookie-file.',
  may_act: 'Skipped {urls} that may change the site, such as {url}. For harmless ones, pass --follow-unsafe.',
  throttled:
    'The site answered 429 or 503 to {requests}, so the crawl slowed down. Set a lower --rate or --concurrency.',
  shell: 'The start page has scripts but no links. If it is a JavaScript app, pass --render.',
  shell_after_rendering:
    'The start page has no links even after rendering. If it is slow, raise render_wait.',
  trap: '{url} leads into {cause}. Correct the link, or pass --exclude.',
  insecure: 'TLS certificates were not verified. --ca-file is safer than --insecure.',
  listed_elsewhere: 'Skipped {urls} on other hosts, such as {url}. To check those, pass --host.',
  misread:
    '{links} could not be read, because {file} is not UTF-8 and declares no charset. Save it as UTF-8.',
  not_located:
    'For {urls}, no single place was found in the sources ({folder}). The report shows the page instead.',
  read_by_0_1:
    'The state file has {pages} from hreflint 0.1, on which fragments cannot be checked. Start a new crawl for that.',
  new_checks:
    'Checks that are newer than the baseline found {findings}. Those fail nothing until you pass --update-baseline.',
  report_kept: 'Nothing was checked, so the earlier report was kept as {file}.',
  expired: 'The {kind} for {about} expired on {day} and no longer applies.',
  expired_with_reason: 'The {kind} for {about} expired on {day} ({reason}) and no longer applies.',
  mixed_metrics: 'The traffic files count different things ({metrics}), which were added up.',
  traffic_cut:
    'Of the URLs that have traffic and no link, only the {limit} most visited were requested (limits.traffic_urls).',
  plan_elsewhere:
    'No URL of the plan is on {site}. To try the plan there, pass --map-origin {origin}={site}.',
  no_known_metric:
    'No column is known to count visits, so each row counts once. To weigh by one of {columns}, pass it to --metric.',
  rows_to_review:
    'Left out {rows} still marked “review”. Check the new URL of each, and change that word to “ok”.',
  map_of_partial_run: '{file} is the report of a run that stopped early, so it may lack pages.',
  map_of_two_hosts:
    'The plan compares paths only. If the site moves from {from} to {to}, also redirect the whole old host.',
  rule_left_out: 'No rule was written for {rows}: {why} ({examples}).',
  many_nginx_rules:
    'With this many rules, nginx starts slowly and may slow every request. Use --as nginx-map.',
  many_apache_rules: 'In .htaccess, this many rules slow every request. Put them in the VirtualHost.',
  unreadable_rows: '{rows} of {file} could not be read ({examples}).',
  table_without_urls:
    'The table that starts with “{start}”, at row {row}, was left out because it holds no URLs.',
  table_under_title:
    'The table “{start}”, at row {row}, may count the same visits again, so it was left out. To use it, save it by itself.',
  hidden_sheet: 'The sheet “{name}” is hidden, so it was not read.',
  from_archive: 'Of the files in the archive, {name} was read.',
  table_with_other_columns:
    'The table “{start}”, at row {row}, has other columns ({columns}), so it was left out. To use it, pass --column or --metric.',
};

export interface Hint {
  code: keyof typeof HINTS;
  values?: Values;
}

export function hint(code: Hint['code'], values?: Values): Hint {
  return { code, values };
}

export function describeHint({ code, values = {} }: Hint): string {
  return fill(HINTS[code], values);
}
