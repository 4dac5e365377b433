# hreflint reads this file from the working folder. Flags win over it.
# Every key is optional. ${NAME} is replaced from the environment, and paths are relative to this file.
# Patterns are globs: on the path and query if they start with /, else on the whole URL.

# --- The result ---

fail_on: minor # exit 1 from this severity: info, minor, major or never
# format: text # what stdout gets
# verbose: false # list every URL in the terminal, advice included
# reports: [reports/report.json, reports/report.html]
# baseline: hreflint-baseline.json # fail only on findings that are not in it
# update_baseline: false
# baseline_ignore_parameters: [build] # query parameters whose values the baseline disregards
# min_pages: 100 # exit 3 if fewer pages were checked
# max_failed_percent: 5 # exit 3 if more of the pages failed to load

# --- Noise ---

# rules_version: '0.1' # leave out the codes of later versions
# severity: # info, minor, major or off, per code; "hreflint rules" lists the codes
#   underscore_in_path: off
# ignore: # by URL, by code, or both
#   - { url: 'https://fonts.googleapis.com/**', codes: invalid_characters, reason: Browsers tolerate the pipe }
#   - { url: '/legacy/**', expires: 2030-06-30 }
# overrides: # other severities on some pages
#   - pages: ['/archive/**']
#     severity: { broken_link: info }
# rule_options:
#   many-parameters: { max: 5 }

# --- What is read ---

# attributes: [data-src, data-srcset] # more attributes that hold URLs
# ignore_selectors: ['#comments'] # parts of a page to leave out
# parser: auto # cheerio turns the fast path off; results are the same
# skip_schemes: [javascript, data, blob, about]
# plugins: [./lint/no-staging-links.mjs]
# base_url: https://example.com/docs/ # for check: where the folder is published
# source: false # for check: the files are a site's sources, not its build
# changed_since: main # for check: report only what was broken since this git commit or branch
# locate_in: . # find where each faulty URL is written in this folder of sources
# markdown_templates: false # also lint URLs in Markdown that hold {{ expressions }}
# markdown_targets: false # Markdown is served as it is, so its links follow the rules of a built site

# --- What is crawled ---

# max_pages: 5000
# max_depth: 4
# include: ['/blog/**']
# exclude: ['/search?*', '/calendar/**']
# hosts: [shop.example.com] # more hosts that belong to the site
# subdomains: false
# sitemaps: [/sitemap-posts.xml] # in place of those in robots.txt and /sitemap.xml
# find_sitemaps: true
# external: false # also request the links to other sites
# external_cache: .hreflint-cache.json # remember for 7 days which of those work
# pages: urls.txt # fetch the URLs in this list, and follow no links
# follow: ['/events?*'] # request all of these, even in a crawler trap
# follow_unsafe: ['/docs/api/delete/**'] # request these although they may change the site
# unsafe: # more words of unsafe links, which are never requested
#   tokens: [formsig] # endings of the names of CSRF tokens
#   verbs: [obliterate]
#   admin_areas: [manage]
# ignore_robots: false
# state: crawl.db # keep the crawl here, and continue it if it is unfinished

# --- Pace ---

# concurrency: 8 # requests at a time per host
# rate: 10 # requests a second per host; by default no limit on loopback
# timeout: 30 # seconds for a whole request
# retries: 2
# threads: 2 # by default, as many as the run turns out to need, up to 4
# cache: true # reuse the verdict on a URL that was seen before; false for a plugin that keeps state
# user_agent: hreflint (seo@example.com)

# --- Staging. Secrets go to the start origin only ---

# basic_auth: ${STAGING_USER}:${STAGING_PASSWORD}
# headers:
#   X-Preview-Key: ${PREVIEW_KEY}
# cookie_file: cookies.txt
# login: # fill in this page's form; see docs/crawling.md
#   url: /wp-login.php
#   fields: { log: auditor, pwd: '${STAGING_PASSWORD}' }
# challenge_markers: [our-bot-wall] # more text by which to know the page of a bot protection
# ca_file: staging-ca.pem
# insecure: false # accept any TLS certificate
# map_origin: # production URLs count as the site's own, and are fetched from staging
#   https://www.example.com: https://staging.example.com

# --- Rendering and workers ---

# render: false # run each page's scripts in Chromium
# render_wait: 10 # seconds that a page gets to settle; after them it is linted as it is
# render_wait_for: 'main h1' # a selector that must exist before a page is read
# browser_path: /usr/bin/chromium # by default Chrome, Chromium or Edge is looked for
# redis: redis://localhost:6379 # let "hreflint worker" processes fetch and lint
# worker_wait: 20 # seconds that a crawl waits for a worker, or for Redis to come back
# slots: 8 # for a worker: tasks at a time

# --- Lists, exports and logs ---

# traffic: [ga4-pages.csv] # rank findings by traffic; several files add up
# column: Page path # the URL column, by header or number; by default it is found by its contents
# metric: Views # the weight column, or none; by default the one that counts visits
# decimal: comma # the decimal mark, where 1.240 is ambiguous: point or comma
# level: analytics # how much list merges: rfc, analytics or loose
# strip_tracking: false
# output: pages-normalized.csv # for list: the table with each URL's normal form and key

# --- Redirect plans ---

# site: https://www.example.com/ # what the plan's paths belong to
# old_column: Old URL # by header or number; by default both are found by their headers and contents
# new_column: New URL
# to: new.json # the new site's pages, for "redirects map"
# as: nginx # what "redirects export" writes: nginx, nginx-map, apache, caddy, netlify, cloudflare, vercel, wordpress or csv
# renames: false # from a report, also export the new addresses that it advises

# --- Limits. Past one, that page is refused and the run goes on ---

# limits:
#   document_mb: 50 # a page, stylesheet or sitemap, after decompression
#   markdown_mb: 5 # a Markdown file
#   nesting: 50000 # elements inside elements
#   header_kb: 256
#   redirects: 10
#   robots_kib: 500 # the rest of a robots.txt is not read
#   pages: 1000000 # the crawl stops here, with exit 3
#   url_bytes: 8000 # a longer URL is linted, not followed
#   segment_repeats: 3 # a path that repeats a run of segments more often is a trap
#   family_sample: 100 # answers in a row without content after which a URL pattern is cut; 0 never cuts
#   traffic_urls: 1000 # how many URLs that have traffic and no link a crawl requests
#   wait_seconds: 300 # a longer Retry-After stops the crawl, with exit 3
