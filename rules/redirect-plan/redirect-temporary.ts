import { cite, defineRule, isPermanentHop } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-temporary',
  title: 'A move is permanent',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Answer 301 or 308.',
  codes: {
    redirect_temporary: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Temporary redirect in a move',
      reason: 'The old URL “{example}” passes a {status} redirect, which is temporary.',
      note: '{status} is temporary',
      why: 'Search engines keep showing the old URL.',
      forEditors: 'Ask a developer to make this redirect permanent.',
      cases: { plan: 'Make the redirect permanent, with the status 301 or 308.' },
      topic: 'redirects',
      citations: [cite('google-permanent-redirects'), cite('google-temporary-redirects')],
      bad: [
        {
          url: '/old',
          target: { redirects: [{ status: 302, location: 'https://example.com/new' }], plan: {} },
          given: 'when it answers 302, 303 or 307',
          fix: null,
        },
      ],
      good: [
        {
          url: '/old',
          target: { redirects: [{ status: 308, location: 'https://example.com/new' }], plan: {} },
          given: 'when it answers 301 or 308',
        },
        {
          url: '/old',
          target: {
            redirects: [{ status: 302, location: 'https://example.com/new' }],
            plan: { status: 302, temporaryHops: [0] },
          },
          given: 'when it answers 302, as the plan says',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination({ redirects, endless, plan: { temporaryHops = [] } = {} }) {
    const hop = endless
      ? undefined
      : redirects.find((one, index) => !isPermanentHop(one) && !temporaryHops.includes(index));
    return hop && { code: 'redirect_temporary', values: { status: hop.status } };
  },
});
