import { defineRule, review } from 'hreflint/rule';

/** Navigation links are not checked, because a link to `dev.` may well lead to the site's pages for developers. */
const ROLES = ['asset', 'stylesheet', 'canonical', 'hreflang'];

export default defineRule({
  id: 'staging-host',
  title: 'Pages load nothing from staging',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Use the site’s own host, and have the deployment rewrite such URLs.',
  options: { prefixes: ['staging', 'stage', 'dev', 'test', 'preview'] },
  codes: {
    staging_host: {
      since: '0.2',
      title: 'Address on a staging host',
      reason:
        'Found {urls} on {url} that probably point at the site’s staging host, for example “{example}”.',
      note: 'a staging host',
      why: 'Visitors and search engines are sent to a copy that is locked, outdated or soon gone.',
      forEditors: 'It leads to a test copy of the site. Link to the same page on the public site.',
      citations: [],
      bad: [
        {
          url: 'https://staging.example.com/logo.png',
          element: 'img',
          attribute: 'src',
          role: 'asset',
          given: 'as an image',
          fix: review('https://example.com/logo.png'),
        },
      ],
      good: [
        'https://dev.example.com/docs',
        { url: 'https://staging.example.org/a.png', role: 'asset', given: 'as an image' },
      ],
    },
  },
  checkLink(link, { prefixes }) {
    const { hostname, isSite, role, parts } = link;
    const [, prefix = '', domain] = /^([^.]+)\.(?:www\.)?(.+)$/.exec(hostname) ?? [];
    if (isSite || !ROLES.includes(role) || !prefixes.includes(prefix)) return undefined;
    const own = URL.parse(link.pageUrl)?.hostname;
    if (own === undefined || own.replace(/^www\./, '') !== domain) return undefined;
    return {
      code: 'staging_host',
      start: parts.hostStart,
      end: parts.pathStart,
      fix: review(link.with({ host: own })),
    };
  },
});
