import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-to-home',
  title: 'Old URLs lead to related pages',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Redirect each to the page that replaces it. If there is none, answer 404 or 410.',
  codes: {
    redirect_to_home: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Old URLs that all end at the home page',
      reason: 'The old URL “{example}” is one of {total} that end at the home page.',
      note: 'one of {total} that end at the home page',
      why: 'Visitors do not find what they came for, and Google may treat such redirects as missing pages.',
      forEditors: 'Choose the page that replaces the old one, and ask for a redirect to it.',
      topic: 'redirects',
      citations: [cite('google-irrelevant-redirects')],
      bad: [
        {
          url: '/old',
          target: {
            redirects: [{ status: 301, location: 'https://example.com/' }],
            plan: { sharesHomeWith: 2 },
          },
          given: 'when it and other old URLs end at /, and the plan names no new URL',
          fix: null,
        },
      ],
      good: [
        {
          url: '/start',
          target: {
            redirects: [{ status: 301, location: 'https://example.com/' }],
            plan: { sharesHomeWith: 0 },
          },
          given: 'when no other does',
        },
      ],
    },
  },
  judges: ['plan'],
  checkDestination: ({ plan: { target, sharesHomeWith = 0 } = {} }) =>
    target === undefined && sharesHomeWith > 0
      ? { code: 'redirect_to_home', values: { total: sharesHomeWith + 1 } }
      : undefined,
});
