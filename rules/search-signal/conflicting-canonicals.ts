import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'conflicting-canonicals',
  title: 'A page has one canonical',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Keep one canonical. A theme and a plugin, or the server and a script, often each add their own.',
  codes: {
    conflicting_canonicals: {
      since: '0.2',
      title: 'Two different canonicals',
      reason: '{url} names both “{other}” and “{example}” as its canonical.',
      note: 'the page also names {other}',
      why: 'With two different canonicals, a search engine is likely to ignore both.',
      forEditors: 'The page gives search engines two different main addresses; tell a developer.',
      topic: 'canonicals',
      citations: [cite('google-canonical-conflict')],
      bad: [
        {
          url: 'https://example.com/b',
          element: 'link',
          role: 'canonical',
          after: [{ url: 'https://example.com/a' }],
          given: 'after a canonical to /a, in the head, a header or the rendered page',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/a',
          element: 'link',
          role: 'canonical',
          after: [{ url: '/a' }],
          given: 'after a canonical to the same URL',
        },
      ],
    },
  },
  checkDocument({ signals }) {
    const [first, ...others] = signals.filter(({ role, isInBody }) => role === 'canonical' && !isInBody);
    return others.map((signal) =>
      first && signal.key !== first.key
        ? { code: 'conflicting_canonicals', signal, values: { other: first.url } }
        : undefined,
    );
  },
});
