# hreflint reads this file from the working folder. A flag overrides its key, and every key is optional.
# ${NAME} is replaced by that environment variable. Paths are relative to this file.
# A pattern that starts with / is matched against a URL's path and query, and any other against the whole URL.

# --- The result ---

fail_on: minor # exit 1 for findings of at least this severity: info, minor, major or never
# format: text # the format that is printed
# verbose: false # show every finding and every hint in the terminal
# reports: [reports/report.json, reports/report.html]
# baseline: hreflint-baseline.json # fail only on findings that are not in it
# update_baseline: false
# baseline_ignore_parameters: [build] # the baseline disregards the values of these parameters
# min_pages: 100 # exit 3 if fewer pages were checked
# max_failed_percent: 5 # exit 3 if a larger share of the pages failed to load

# --- Ignoring findings ---

# rules_version: '0.1' # switch off the codes of later versions
# severity: # set a code to info, minor, major or off. "hreflint rules" lists the codes
#   underscore_in_path: off
# ignore: # ignore links by URL, by code or by both
#   - { url: 'https://fonts.googleapis.com/**', codes: invalid_characters, reason: Browsers tolerate the pipe }
#   - { url: '/legacy/**', expires: 2030-06-30 }
# overrides: # set other severities on some pages
#   - pages: ['/archive/**']
#     severity: { broken_link: info }
# rule_options:
#   many-parameters: { max: 5 }

# --- What is read ---

# attributes: [data-src, data-srcset] # also read URLs from these attributes
# ignore_selectors: ['#comments'] # leave out these parts of every page
# parser: auto # cheerio reads every page with the slower parser, and gives the same results
# skip_schemes: [javascript, data, blob, about]
# plugins: [./lint/no-staging-links.mjs]
# base_url: https://example.com/docs/ # for check: where the folder is published
# source: false # for check: treat HTML and CSS as a site's sources
# changed_since: main # for check: report only what was broken since this git commit or branch
# locate_in: . # find where each faulty URL is written in this folder of sources
# markdown_templates: false # also check URLs in Markdown that hold {{ expressions }}
# markdown_targets: false # set this if your Markdown files are served as they are

# --- What is crawled ---

# max_pages: 5000
# max_depth: 4
# include: ['/blog/**']
# exclude: ['/search?*', '/calendar/**']
# hosts: [shop.example.com] # treat these hosts as a part of the site
# subdomains: false
# sitemaps: [/sitemap-posts.xml] # use these sitemaps, and look for no others
# find_sitemaps: true
# external: false # also request the external links
# external_cache: .hreflint-cache.json # remember for 7 days which external links work
# pages: urls.txt # fetch the URLs in this list, and follow no links
# follow: ['/events?*'] # request all of these, even in a crawler trap
# follow_unsafe: ['/docs/api/delete/**'] # request these although they may change the site
# unsafe: # more signs of a link that may change the site
#   tokens: [formsig] # endings of the names of CSRF tokens
#   verbs: [obliterate]
#   admin_areas: [manage]
# ignore_robots: false
# state: crawl.db # save the crawl in this file, so that it can be continued

# --- The load on the site ---

# concurrency: 8 # requests at a time per host
# rate: 10 # requests a second per host. A site on this machine has no limit by default
# timeout: 30 # give up on a request after this many seconds
# retries: 2
# threads: 2 # by default, as many as the run needs, up to 4
# cache: true # reuse the result for a URL that was seen before. Set false if a plugin keeps state
# user_agent: hreflint (seo@example.com)

# --- Staging. Credentials go only to the start URL's origin ---

# basic_auth: ${STAGING_USER}:${STAGING_PASSWORD}
# headers:
#   X-Preview-Key: ${PREVIEW_KEY}
# cookie_file: cookies.txt
# login: # fill in this page's form. See docs/staging.md
#   url: /wp-login.php
#   fields: { log: auditor, pwd: '${STAGING_PASSWORD}' }
# challenge_markers: [our-bot-check] # text that identifies your bot protection's page
# ca_file: staging-ca.pem
# insecure: false # accept any TLS certificate
# map_origin: # production URLs count as the site's own, and are fetched from staging
#   https://www.example.com: https://staging.example.com

# --- Rendering and workers ---

# render: false # run each page's scripts in Chromium
# render_wait: 10 # read a page after this many seconds, even if its scripts are still busy
# render_wait_for: 'main h1' # a selector that must exist before a page is read
# browser_path: /usr/bin/chromium # by default Chrome, Chromium or Edge is looked for
# redis: redis://localhost:6379 # let "hreflint worker" processes fetch and check the pages
# worker_wait: 20 # seconds that a crawl waits for a worker, or for Redis to come back
# slots: 8 # for a worker: pages at a time

# --- Lists, exports and logs ---

# traffic: [ga4-pages.csv] # rank findings by traffic. Several files add up
# column: Page path # the header or number of the column of URLs
# metric: Views # the header or number of the column of visits, or none
# decimal: comma # the decimal mark of numbers such as 1.240: point or comma
# level: analytics # which spellings count as one page: rfc, analytics or loose
# strip_tracking: false
# output: pages-normalized.csv # for list: the table with each URL's normal form and key

# --- Redirect plans ---

# site: https://www.example.com/ # the site that the plan's paths belong to
# old_column: Old URL # the header or number of the column of old URLs
# new_column: New URL
# to: new.json # the new site's pages, for "redirects map"
# as: nginx # what "redirects export" writes: nginx, nginx-map, apache, caddy, netlify, cloudflare, vercel, wordpress or csv
# renames: false # for a JSON report, also redirect the pages that it advises you to rename

# --- Limits. A page that exceeds one is listed, and the run goes on ---

# limits:
#   document_mb: 50 # a page, stylesheet or sitemap, after decompression
#   markdown_mb: 5 # a Markdown file
#   nesting: 50000 # elements inside elements
#   header_kb: 256
#   redirects: 10
#   robots_kib: 500 # the rest of a robots.txt is not read
#   pages: 1000000 # stop the crawl at this many pages, and exit 3
#   url_bytes: 8000 # a longer URL is checked but not followed
#   segment_repeats: 3 # a path is a crawler trap if a part of it repeats more often
#   family_sample: 100 # leave out a URL pattern after this many answers in a row without content. 0 never does
#   traffic_urls: 1000 # request this many URLs that have traffic and no link
#   wait_seconds: 300 # stop the crawl and exit 3 if Retry-After is longer
