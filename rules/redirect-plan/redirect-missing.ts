import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-missing',
  title: 'Each old URL is redirected',
  class: 'Search guidance',
  severity: 'major',
  appliesTo: 'Google Search',
  fix: 'Add a permanent redirect from the old URL.',
  codes: {
    redirect_missing: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Old URL that is not redirected',
      reason: 'The old URL “{example}” {answer}.',
      note: '{answer}',
      why: 'Visitors and search engines that know the old URL never reach the new one, and its ranking is lost.',
      forEditors: 'Ask a developer to redirect the old address to the new one.',
      topic: 'redirects',
      citations: [cite('google-permanent-redirects')],
      bad: [
        {
          url: '/old',
          target: { missing: true, status: 404, plan: {} },
          given: 'when it answers 404',
          fix: null,
        },
        {
          url: '/old',
          target: { status: 200, plan: { target: 'https://example.com/new', arrives: false } },
          given: 'when it answers 200, and the plan moves it',
          fix: null,
        },
      ],
      good: [
        {
          url: '/kept',
          target: { status: 200, plan: {} },
          given: 'when it answers 200, and the plan names no new URL',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination({ redirects, missing, isLikeMissing, failsAgain, status, plan }) {
    if (plan?.status === 410) return undefined;
    if (redirects.length > 0 || failsAgain || !(missing || isLikeMissing || plan?.arrives === false))
      return undefined;
    const answer = isLikeMissing
      ? 'gives the site’s page for missing addresses'
      : `${missing ? '' : 'still '}answers ${status}`;
    return { code: 'redirect_missing', values: { answer } };
  },
});
