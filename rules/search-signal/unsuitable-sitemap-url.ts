import { cite, defineRule, isUnsuitable, review, unsuitableAs } from 'hreflint/rule';

export default defineRule({
  id: 'unsuitable-sitemap-url',
  title: 'A sitemap lists pages that can be shown',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'List the final, canonical address, or take the entry out of the sitemap.',
  needs: ['sitemap'],
  codes: {
    unsuitable_sitemap_url: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Sitemap entry that is unsuitable',
      reason: 'Found {urls} in {url} that search engines will not show: “{example}” {fault}.',
      note: '{fault}',
      why: 'The sitemap asks for a URL that the site itself turns away, which wastes crawling and weakens both signals.',
      forEditors: 'The list of pages for search engines has a wrong entry; tell a developer.',
      topic: 'sitemaps',
      citations: [
        cite('google-sitemap-wanted'),
        cite('google-sitemap-canonical'),
        cite('google-https-annotations', (_link, { values }) => values?.['cause'] === 'http'),
      ],
      bad: [
        {
          url: 'https://example.com/old',
          element: 'loc',
          attribute: '',
          role: 'sitemap-entry',
          target: {
            unsuitable: {
              cause: 'redirect',
              next: 'https://example.com/new',
              preferred: 'https://example.com/new',
            },
          },
          given: 'when it redirects to /new',
          fix: review('https://example.com/new'),
        },
        {
          url: 'https://example.com/draft',
          element: 'loc',
          attribute: '',
          role: 'sitemap-entry',
          target: { unsuitable: { cause: 'noindex' } },
          given: 'when it is noindex, is blocked for Googlebot, or names another canonical',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/tea',
          element: 'loc',
          attribute: '',
          role: 'sitemap-entry',
          target: { document: {} },
          given: 'when it answers 200 and may be indexed',
        },
      ],
    },
  },
  watches: (target) => target.namedAs.includes('sitemap-entry') && isUnsuitable(target),
  checkTarget: (link, target, _options, context) =>
    link.role === 'sitemap-entry' ? unsuitableAs('unsuitable_sitemap_url', link, target, context) : undefined,
});
