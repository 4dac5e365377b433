import { cite, defineRule, describeUnsuitability } from 'hreflint/rule';

export default defineRule({
  id: 'unsuitable-redirect-target',
  title: 'A move ends at a page that can be shown',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Let search engines index the new page, or redirect to its canonical address.',
  codes: {
    unsuitable_redirect_target: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Redirect to a page that search engines will not show',
      reason: 'The old URL “{example}” ends at a page that {fault}.',
      note: 'the new page {fault}',
      why: 'The ranking of the old URL goes to a page that cannot use it.',
      forEditors: 'Check that the new page’s settings do not hide it from search engines.',
      topic: 'redirects',
      citations: [cite('google-redirect-signal')],
      bad: [
        {
          url: '/old',
          target: {
            redirects: [{ status: 301, location: 'https://example.com/new' }],
            plan: { unsuitableEnd: { cause: 'noindex' } },
          },
          given: 'when /new is noindex, blocked, or canonical elsewhere',
          fix: null,
        },
      ],
      good: [
        {
          url: '/old',
          target: { redirects: [{ status: 301, location: 'https://example.com/new' }], plan: {} },
          given: 'on a staging site whose start page is noindex too',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination({ redirects, missing, isLikeMissing, plan: { arrives, unsuitableEnd } = {} }) {
    if (!unsuitableEnd || redirects.length === 0 || arrives === false || missing || isLikeMissing)
      return undefined;
    return { code: 'unsuitable_redirect_target', values: { fault: describeUnsuitability(unsuitableEnd) } };
  },
});
