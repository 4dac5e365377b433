import { cite, defineRule, pathOf, review } from 'hreflint/rule';

export default defineRule({
  id: 'link-to-non-canonical',
  title: 'Links point at canonical addresses',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: 'Google Search',
  fix: 'Link to the canonical address.',
  codes: {
    link_to_non_canonical: {
      since: '0.2',
      title: 'Link to a page that names another canonical',
      reason: 'Found {urls} on {url} whose page names another canonical, for example “{example}”.',
      note: 'its canonical is {canonical}',
      why: 'Links tell search engines which address you prefer, and these disagree with the page itself.',
      forEditors: 'Link to the main version of that page.',
      topic: 'canonicals',
      citations: [cite('google-link-to-canonical')],
      bad: [
        {
          url: '/Tea',
          target: {
            unsuitable: {
              cause: 'canonical',
              next: 'https://example.com/tea',
              preferred: 'https://example.com/tea',
            },
          },
          given: 'when its canonical is /tea',
          fix: review('/tea'),
        },
      ],
      good: [
        {
          url: '/tea?sort=price',
          target: {
            unsuitable: {
              cause: 'canonical',
              next: 'https://example.com/tea',
              preferred: 'https://example.com/tea',
            },
          },
          given: 'when its canonical is /tea',
        },
      ],
    },
  },
  roles: ['navigation'],
  checkDestination({ url, unsuitable }) {
    const { cause, preferred } = unsuitable ?? {};
    if (cause !== 'canonical' || preferred === undefined || pathOf(preferred) === pathOf(url))
      return undefined;
    const values = { canonical: preferred };
    // A URL with a query is not reported. The query may choose a view, such as a diff, that the canonical does not show.
    return url.includes('?')
      ? undefined
      : {
          code: 'link_to_non_canonical',
          values,
          fix: review(preferred),
          slots: [{ element: 'a' }, { element: 'area' }],
        };
  },
});
