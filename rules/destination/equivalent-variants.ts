import { cite, defineRule, safe } from 'hreflint/rule';

export default defineRule({
  id: 'equivalent-variants',
  title: 'Each URL is spelt one way',
  class: 'C3 Standard',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Build every link to the page with one encoder.',
  codes: {
    equivalent_variants: {
      since: '0.1',
      traits: ['needs_whole_site'],
      title: 'The same URL, encoded in two ways',
      reason:
        'Found {urls} on {url} that the site also links in another encoding, for example “{example}” and {other}.',
      note: 'also linked as {other}',
      why: 'Both mean the same, but a browser sends them differently, so analytics and caches count two pages.',
      forEditors: 'Use the same address for this page in every link.',
      topic: 'encoding',
      citations: [cite('encoding-variance')],
      bad: [
        {
          url: '/caf%c3%a9',
          target: { variant: { equivalentTo: 'https://example.com/caf%C3%A9' } },
          given: 'when /caf%C3%A9 is linked too',
          fix: safe('/caf%C3%A9'),
        },
      ],
      good: [{ url: '/caf%c3%a9', given: 'when it is the only spelling' }],
    },
  },
  checkDestination({ variant }) {
    const other = variant?.equivalentTo;
    return other === undefined
      ? undefined
      : { code: 'equivalent_variants', values: { other }, fix: safe(other) };
  },
});
