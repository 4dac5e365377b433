import { cite, defineRule, madeAbsolute, safe } from 'hreflint/rule';

export default defineRule({
  id: 'relative-canonical',
  title: 'Canonical URLs are absolute',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Write the whole URL, starting with https://.',
  codes: {
    relative_canonical: {
      since: '0.1',
      title: 'Relative canonical URL',
      reason: 'Found {urls} on {url} with a relative canonical address, for example “{example}”.',
      note: 'not fully qualified',
      why: 'It works, but any copy of the site, such as staging, then declares itself the original.',
      forEditors:
        'In the page’s search engine settings, enter the whole canonical address, starting with https://.',
      topic: 'canonicals',
      citations: [cite('google-canonical-absolute')],
      bad: [
        {
          url: '/de/',
          element: 'link',
          role: 'canonical',
          given: 'as the canonical',
          fix: safe('https://example.com/de/'),
        },
      ],
      good: [
        { url: 'https://example.com/de/', element: 'link', role: 'canonical', given: 'as the canonical' },
      ],
    },
  },
  checkLink: (link) =>
    link.role === 'canonical' && link.parts.scheme === undefined
      ? { code: 'relative_canonical', start: 0, end: link.url.length, fix: madeAbsolute(link) }
      : undefined,
});
