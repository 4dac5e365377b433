import { cite, defineRule, safe } from 'hreflint/rule';

export default defineRule({
  id: 'fragment-in-canonical',
  title: 'Canonical URLs have no fragment',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: "Google's URL guidance",
  fix: 'Remove the # and what follows it.',
  codes: {
    fragment_in_canonical: {
      since: '0.1',
      title: '# in a canonical URL',
      reason: 'Found {urls} on {url} with a fragment in a canonical address, for example “{example}”.',
      note: 'a fragment',
      why: 'Google generally does not support fragments, so it may disregard this canonical.',
      forEditors:
        'In the page’s search engine settings, remove the # and what follows it from the canonical address.',
      topic: 'canonicals',
      citations: [cite('google-canonical-no-fragment')],
      bad: [
        {
          url: 'https://example.com/a#top',
          element: 'link',
          role: 'canonical',
          given: 'as the canonical',
          fix: safe('https://example.com/a'),
        },
      ],
      good: [{ url: 'https://example.com/a#top', given: 'as a link' }],
    },
  },
  checkLink(link) {
    if (link.role !== 'canonical' || link.parts.fragment === undefined) return undefined;
    return {
      code: 'fragment_in_canonical',
      start: link.parts.fragmentStart - 1,
      end: link.url.length,
      fix: safe(link.with({ fragment: undefined })),
    };
  },
});
