import { cite, defineRule, isUnsuitable, review, unsuitableAs } from 'hreflint/rule';

export default defineRule({
  id: 'unsuitable-canonical',
  title: 'A canonical names a page that can be shown',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Name the final address of a page that search engines may index.',
  codes: {
    unsuitable_canonical: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Canonical that names an unsuitable URL',
      reason: 'The canonical of {url} is “{example}”, which {fault}.',
      note: '{fault}',
      why: 'The two signals contradict each other, so a search engine picks a page by itself, or shows neither.',
      forEditors:
        'In the page’s search engine settings, enter the current address of the main version, or tell a developer.',
      topic: 'canonicals',
      citations: [
        cite('google-canonical-conflict'),
        cite('google-noindex-drops', (_link, { values }) => values?.['cause'] === 'noindex'),
      ],
      bad: [
        {
          url: 'https://example.com/old',
          element: 'link',
          role: 'canonical',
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
          element: 'link',
          role: 'canonical',
          target: { unsuitable: { cause: 'noindex' } },
          given: 'when it is noindex, is blocked for Googlebot, or names another canonical',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/gone',
          element: 'link',
          role: 'canonical',
          target: { missing: true },
          given: 'when it is missing; that is a broken_link',
        },
      ],
    },
  },
  watches: (target) => target.namedAs.includes('canonical') && isUnsuitable(target),
  checkTarget: (link, target, _options, context) =>
    link.role === 'canonical' ? unsuitableAs('unsuitable_canonical', link, target, context) : undefined,
});
