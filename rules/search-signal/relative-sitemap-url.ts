import { cite, defineRule, madeAbsolute, safe } from 'hreflint/rule';

export default defineRule({
  id: 'relative-sitemap-url',
  title: 'Sitemap URLs are absolute',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: "Google's URL guidance",
  fix: 'Write the whole URL, starting with https://.',
  needs: ['sitemap'],
  codes: {
    relative_sitemap_url: {
      since: '0.1',
      title: 'Relative sitemap URL',
      reason: 'Found {urls} on {url} with a relative address in or of a sitemap, for example “{example}”.',
      note: 'not fully qualified',
      why: 'Search engines do not complete it, so they skip the entry.',
      forEditors: 'Ask a developer to put whole addresses into the list of pages for search engines.',
      topic: 'sitemaps',
      citations: [cite('google-sitemap-absolute')],
      bad: [
        {
          url: '/de/',
          element: 'loc',
          role: 'sitemap-entry',
          given: 'in a sitemap',
          fix: safe('https://example.com/de/'),
        },
      ],
      good: [
        { url: 'https://example.com/de/', element: 'loc', role: 'sitemap-entry', given: 'in a sitemap' },
      ],
    },
  },
  checkLink: (link) =>
    (link.role === 'sitemap' || link.role === 'sitemap-entry') && link.parts.scheme === undefined
      ? { code: 'relative_sitemap_url', start: 0, end: link.url.length, fix: madeAbsolute(link) }
      : undefined,
});
