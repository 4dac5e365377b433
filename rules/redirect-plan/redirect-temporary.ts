import { cite, defineRule, isPermanent } from 'hreflint/rule';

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
      ],
    },
  },
  judges: ['plan'],
  checkDestination({ redirects, endless }) {
    const hop = endless ? undefined : redirects.find(({ status }) => !isPermanent(status));
    return hop && { code: 'redirect_temporary', values: { status: hop.status } };
  },
});
