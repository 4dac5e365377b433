import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'missing-from-sitemap',
  title: 'A sitemap lists the pages that matter',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: 'Google Search',
  fix: 'Add it to the sitemap, or mark it noindex if it is not meant to be found.',
  needs: ['sitemap'],
  codes: {
    missing_from_sitemap: {
      since: '0.2',
      traits: ['needs_whole_site'],
      title: 'Page that no sitemap lists',
      reason: '{url} names itself as canonical, and is in no sitemap, although most such pages are.',
      why: 'Search engines may find it later, and revisit it less often.',
      forEditors: 'If the page should be found, check that its settings do not hide it from search engines.',
      topic: 'sitemaps',
      citations: [cite('google-sitemap-wanted')],
      bad: [
        {
          url: 'https://example.com/offer',
          facts: { isInSitemap: false, isOwnCanonical: true },
          site: { lowerCaseShare: 1, sitemapShare: 0.9 },
          given: 'when it is its own canonical',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/offer',
          facts: { isInSitemap: false, isOwnCanonical: true },
          site: { lowerCaseShare: 1, sitemapShare: 0.2 },
          given: 'on a site whose sitemaps list few of its pages',
        },
      ],
    },
  },
  checkAddress: (_address, { sitemapShare = 0 }, _options, { isInSitemap, isOwnCanonical }) =>
    isOwnCanonical && isInSitemap === false && sitemapShare > 0.5
      ? { code: 'missing_from_sitemap' }
      : undefined,
});
