import { defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'failing-link',
  title: 'Links to the site get an answer',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'RFC 9110',
  fix: 'Correct the link if its address is wrong. Otherwise look in the server’s log for why that address fails.',
  needs: ['server'],
  codes: {
    failing_link: {
      since: '0.2',
      traits: ['dead_end'],
      title: 'Link to an address that answers with an error',
      reason:
        'Found {urls} on {url} that probably never work: “{example}” answered {status}, and again when the crawl ended.',
      note: 'answers {status}',
      why: 'Visitors get an error page, or a page without its image or script.',
      forEditors:
        'The site refuses this address. Check it for typing errors; if it is right, tell a developer.',
      cases: {
        server: 'The page it leads to is broken; tell a developer or remove the link.',
        plan: 'The redirect ends at a page with an error. Mend that page, or redirect to another.',
      },
      topic: 'broken-links',
      citations: [],
      bad: [
        {
          url: '/dealers',
          target: { status: 500, failsAgain: true },
          given: 'when it answers 400, 405, 414 or 500, twice',
          fix: null,
        },
      ],
      good: [
        {
          url: '/busy',
          target: { status: 503 },
          given: 'when it answers 401, 403, 429, or 502 to 504, or times out',
        },
      ],
    },
  },
  judges: ['site', 'plan'],
  checkDestination: ({ failsAgain, status = 0 }) =>
    failsAgain
      ? { code: 'failing_link', values: { status, ...(status >= 500 && { case: 'server' }) } }
      : undefined,
});
