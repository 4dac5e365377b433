import { cite, defineRule, isPermanent, isUnsuitable, review, unsuitableAs } from 'hreflint/rule';

export default defineRule({
  id: 'unsuitable-hreflang',
  title: 'An alternate names a page that can be shown',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Name the final, canonical address of that language’s page, or remove the alternate.',
  codes: {
    unsuitable_hreflang: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Hreflang that names an unsuitable URL',
      reason:
        'Found {urls} on {url} named as another language’s version that search engines will not show: “{example}” {fault}.',
      note: '{fault}',
      why: 'Search engines may ignore the alternate, and send visitors to a page in the wrong language.',
      forEditors: 'Connect the page to its current, published translation, or tell a developer.',
      topic: 'hreflang',
      citations: [
        cite('google-hreflang-canonical', (_link, { values }) => values?.['cause'] === 'canonical'),
        cite('google-https-annotations', (_link, { values }) => values?.['cause'] === 'http'),
        cite('google-noindex-drops', (_link, { values }) => values?.['cause'] === 'noindex'),
      ],
      bad: [
        {
          url: 'https://example.com/old',
          element: 'link',
          role: 'hreflang',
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
          role: 'hreflang',
          target: { unsuitable: { cause: 'noindex' } },
          given: 'when it is noindex, is blocked for Googlebot, or names another canonical',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/',
          element: 'link',
          role: 'hreflang',
          target: {
            languages: ['x-default'],
            redirects: [{ status: 302, location: 'https://example.com/en/' }],
            unsuitable: { cause: 'redirect' },
          },
          given: 'as x-default, when it sends each visitor on to a language',
        },
      ],
    },
  },
  watches(target) {
    const { namedAs, languages = [], redirects } = target;
    const choosesLanguage =
      languages.join() === 'x-default' && redirects.some(({ status }) => !isPermanent(status));
    return namedAs.includes('hreflang') && !choosesLanguage && isUnsuitable(target);
  },
  checkTarget: (link, target, _options, context) =>
    link.role === 'hreflang' ? unsuitableAs('unsuitable_hreflang', link, target, context) : undefined,
});
