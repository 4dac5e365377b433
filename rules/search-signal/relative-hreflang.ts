import { cite, defineRule, madeAbsolute, safe } from 'hreflint/rule';

export default defineRule({
  id: 'relative-hreflang',
  title: 'Hreflang URLs are absolute',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: "Google's URL guidance",
  fix: 'Write the whole URL, starting with https://.',
  codes: {
    relative_hreflang: {
      since: '0.1',
      title: 'Relative hreflang URL',
      reason: 'Found {urls} on {url} with a relative hreflang address, for example “{example}”.',
      note: 'not fully qualified',
      why: 'Google requires whole URLs here, and may ignore this language version.',
      forEditors: 'Ask a developer to name the page’s translations by their whole addresses.',
      topic: 'hreflang',
      citations: [cite('google-hreflang-absolute')],
      bad: [
        {
          url: '/de/',
          element: 'link',
          role: 'hreflang',
          given: 'as hreflang',
          fix: safe('https://example.com/de/'),
        },
      ],
      good: [{ url: 'https://example.com/de/', element: 'link', role: 'hreflang', given: 'as hreflang' }],
    },
  },
  checkLink: (link) =>
    link.role === 'hreflang' && link.parts.scheme === undefined
      ? { code: 'relative_hreflang', start: 0, end: link.url.length, fix: madeAbsolute(link) }
      : undefined,
});
