import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'canonical-outside-head',
  title: 'A canonical stands in the head',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Move the canonical into the head, before any text or element that belongs in the body, such as a div or an img.',
  codes: {
    canonical_outside_head: {
      since: '0.2',
      title: 'Canonical outside the head',
      reason: 'A browser puts the canonical “{example}” of {url} in the body.',
      note: 'the head has ended before it',
      why: 'Google reads a canonical only in the head. One stray element ends the head early, whatever the source looks like.',
      forEditors: 'The page’s main address stands where search engines do not read it; tell a developer.',
      topic: 'canonicals',
      citations: [cite('google-canonical-in-head')],
      bad: [
        {
          url: 'https://example.com/a',
          element: 'link',
          role: 'canonical',
          signal: { isInBody: true },
          given: 'after a <div> in the head',
          fix: null,
        },
      ],
      good: [{ url: 'https://example.com/a', element: 'link', role: 'canonical', given: 'in the head' }],
    },
  },
  checkDocument: ({ signals }) =>
    signals
      .filter(({ isInBody, role }) => isInBody && role === 'canonical')
      .map((signal) => ({ code: 'canonical_outside_head', signal })),
});
