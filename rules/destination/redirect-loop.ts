import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-loop',
  title: 'Redirects come to an end',
  class: 'C3 Standard',
  severity: 'major',
  appliesTo: 'RFC 9110',
  fix: 'Make the first redirect point straight at a page that answers.',
  needs: ['server'],
  codes: {
    redirect_loop: {
      since: '0.1',
      traits: ['made_by_program', 'dead_end'],
      title: 'Redirects that never end',
      reason:
        'Found {urls} on {url} whose redirects go round in a circle or pass the hop limit, for example “{example}”.',
      note: 'no page after {hops} redirects',
      why: 'A browser gives up and shows an error in place of the page.',
      forEditors: 'The address sends visitors round in a circle; tell a developer or remove the link.',
      topic: 'redirects',
      citations: [cite('redirect-cycles')],
      bad: [
        { url: '/a', target: { endless: true }, given: 'when it redirects to /b, and /b to /a', fix: null },
      ],
      good: [{ url: '/a', given: 'when it redirects to itself once, to set a cookie' }],
    },
  },
  judges: ['site', 'plan'],
  checkDestination: ({ endless, redirects }) =>
    endless ? { code: 'redirect_loop', values: { hops: redirects.length } } : undefined,
});
