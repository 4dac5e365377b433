import { cite, defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'duplicate-variants',
  title: 'Each page has one address',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: "Google's URL guidance",
  fix: 'Link to one spelling, and redirect the others to it or give them all one canonical.',
  codes: {
    duplicate_variants: {
      since: '0.1',
      traits: ['needs_whole_site'],
      title: 'The same page at two addresses',
      reason:
        'Found {urls} on {url} that the site answers with the same content as another spelling, for example “{example}” and {other}.',
      note: 'the same content as {other}',
      why: 'Search engines crawl both and split what they know of the page, and analytics shows it as two rows.',
      forEditors: 'Use the same address for this page in every link.',
      topic: 'canonicals',
      citations: [cite('google-minimize-variants'), cite('google-link-to-canonical')],
      bad: [
        {
          url: '/Tea/',
          target: { variant: { duplicateOf: 'https://example.com/tea' } },
          given: 'when /tea gives the same content',
          fix: review('/tea'),
        },
      ],
      good: [{ url: '/Tea/', given: 'when both declare the same canonical' }],
    },
  },
  checkDestination({ variant }) {
    const other = variant?.duplicateOf;
    return other === undefined
      ? undefined
      : { code: 'duplicate_variants', values: { other }, fix: review(other) };
  },
});
