import { cite, defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'similar-variants',
  title: 'Links agree on one spelling',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'If they are one page, link to one spelling.',
  codes: {
    similar_variants: {
      since: '0.1',
      traits: ['needs_whole_site'],
      title: 'Probably another spelling of a page',
      reason:
        'Found {urls} on {url} that may be another spelling of a page, for example “{example}” and {other}.',
      note: 'also linked as {other}',
      why: 'If they are one page, search engines and analytics count it twice. Nothing in this run showed whether they are.',
      forEditors: 'If both addresses open the same page, use one of them in every link.',
      topic: 'canonicals',
      citations: [cite('google-link-to-canonical')],
      bad: [
        {
          url: '/guide',
          target: { variant: { similarTo: 'https://example.com/guide/' } },
          given: 'when /guide/ is linked too',
          fix: review('/guide/'),
        },
      ],
      good: [{ url: '/guide', given: 'when it redirects to /guide/' }],
    },
  },
  checkDestination({ variant }) {
    const other = variant?.similarTo;
    return other === undefined
      ? undefined
      : { code: 'similar_variants', values: { other }, fix: review(other) };
  },
});
