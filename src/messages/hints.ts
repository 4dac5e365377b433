import { fill, type Values } from './template.js';

const LOG_IN = 'set login in the config, or pass --basic-auth, --header or --cookie-file';

/** The advice and notices that a run shows its user in addition to the findings. */
const HINTS = {
  robots_block_all:
    'robots.txt blocks the whole crawl; for your own or a staging site, pass --ignore-robots.',
  robots_block: 'robots.txt blocks {pages}; for your own or a staging site, pass --ignore-robots.',
  robots_unreadable: 'For your own or a staging site, pass --ignore-robots.',
  login_page: `To get past the login page, ${LOG_IN}.`,
  blocked:
    'The server blocked {pages}. Renew the credentials, or let hreflint through the bot protection. If those pages have changed for good, delete the baseline and write a new one.',
  not_settled:
    'The scripts of {pages}, such as {url}, did not finish. Raise render_wait, or set render_wait_for.',
  one_shell:
    'The site gives the same page at every address, so a wrong link cannot be told from a right one. If it is a JavaScript app, pass --render.',
  calls_failed: 'The scripts of {pages}, such as {url}, got no data, so links there may have gone unseen.',
  all_excluded: 'Each file that was named is excluded, so there was nothing to check.',
  unread_documents:
    'The links in {files}, such as {file}, were not checked, because hreflint cannot read that format. Check the built site.',
  missed_prefix:
    '{urls} would find a file without {prefix}. If the folder is published there, pass --base-url https://example.com{prefix}/.',
  crawl_names_other_origin:
    'Most sitemap and hreflang URLs are on {origin}, and went unchecked. If that is this site in production, pass --map-origin {origin}={own}.',
  check_names_other_origin:
    'Most sitemap and hreflang URLs are on {origin}, and went unchecked. If the folder is published there, pass --base-url {origin}/.',
  habit:
    'The site has {code} in {urls}, so its software probably writes them all that way. The advice is shown once, on {page}.',
  hidden_site:
    'The start page is {how}, as on staging, so no URL is reported for being noindex or blocked. If this is the live site, it shuts search engines out.',
  sampled: "If a pattern that was cut short holds real pages, request all of it with --follow '{pattern}'.",
  denied: `The site refused {urls} with 401 or 403; to log in, ${LOG_IN}, or check their values.`,
  start_redirects: `If that address is the same site, start there or add it with --host; if it is a login service, ${LOG_IN}.`,
  may_act:
    '{urls} that may change the site were not requested, such as {url}. The reports name each; if some are harmless, pass --follow-unsafe with their pattern.',
  throttled:
    'The site answered 429 or 503 to {requests}, so the crawl slowed down; set a lower --rate or --concurrency.',
  shell: 'The start page has scripts but no links, like an empty JavaScript shell; pass --render.',
  shell_after_rendering:
    'The start page has no links even after rendering; if it is slow, raise render_wait.',
  trap: '{url} leads into {cause}. Mend the link, or leave the branch out with --exclude.',
  insecure: 'TLS certificates were not verified (--insecure); --ca-file is safer.',
  listed_elsewhere: '{urls} on other sites, such as {url}, went unchecked; add their hosts with --host.',
  misread:
    '{links} could not be read, and went unchecked: {file} is not UTF-8, and declares no charset. Declare the charset, or save it as UTF-8.',
  not_located:
    'For {urls} to fix, the sources ({folder}) show no one place for certain. Those links are shown where they were seen.',
  read_by_0_1:
    'The state file has {pages} from hreflint 0.1, which kept no ids, so later checks left those unchecked. A new crawl checks them.',
  new_checks:
    'Checks that are newer than the baseline found {findings}. Those fail nothing until you pass --update-baseline.',
  report_kept: 'Nothing was checked, so the earlier report was kept as {file}.',
  expired: 'The {kind} for {about} expired on {day} and no longer applies.',
  expired_with_reason: 'The {kind} for {about} expired on {day} ({reason}) and no longer applies.',
  mixed_metrics: 'The traffic files count different things ({metrics}), which were added up.',
  traffic_cut:
    'Of the URLs that have traffic and no link, only the {limit} heaviest were requested (limits.traffic_urls).',
  plan_elsewhere:
    'No URL of the plan is on {site}, so each was requested where the plan names it. To try the plan on that site, pass --map-origin {origin}={site}.',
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
  table_without_urls: 'The table that starts with “{start}”, at row {row}, was left out: it holds no URLs.',
  table_under_title:
    'The table “{start}”, at row {row}, was left out, since it may count the same visits as the first. To use it, save it by itself.',
  hidden_sheet: 'The sheet “{name}” is hidden, so it was not read.',
  from_archive: 'Of the files in the archive, {name} was read.',
  table_with_other_columns:
    'The table that starts with “{start}”, at row {row}, was left out: it has other columns ({columns}); --column or --metric chooses it.',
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
