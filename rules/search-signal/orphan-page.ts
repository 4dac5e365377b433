import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'orphan-page',
  title: 'Each page is linked',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: 'Google Search',
  fix: 'Link to it from a related page, or take it out of the sitemap.',
  needs: ['sitemap', 'whole-site'],
  codes: {
    orphan_page: {
      since: '0.2',
      traits: ['needs_whole_site'],
      title: 'Page that no link leads to',
      reason: '{url} is in a sitemap, and no other page links to it.',
      why: 'Visitors cannot find it, and search engines take it for unimportant.',
      forEditors: 'Link to this page from a related one, or unpublish it.',
      topic: 'sitemaps',
      citations: [cite('google-every-page-linked')],
      bad: [
        {
          url: 'https://example.com/offer',
          facts: { isInSitemap: true, isLinked: false },
          given: 'when only a sitemap leads to it',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/offer',
          facts: { isInSitemap: true },
          given: 'when some pages went unread, which may link to it',
        },
      ],
    },
  },
  checkAddress: (_address, _site, _options, { isInSitemap, isLinked }) =>
    isInSitemap && isLinked === false ? { code: 'orphan_page' } : undefined,
});
