import { cite, defineRule } from 'hreflint/rule';

const ALTERNATE = { url: 'https://example.com/de/', element: 'link', role: 'hreflang' } as const;

export default defineRule({
  id: 'hreflang-outside-head',
  title: 'Alternates stand in the head',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Move the alternates into the head, before any text or element that belongs in the body, such as a div or an img.',
  codes: {
    hreflang_outside_head: {
      since: '0.3',
      title: 'Hreflang outside the head',
      reason: 'A browser puts {urls} of the alternates of {url} in the body, for example “{example}”.',
      note: 'the head has ended before it',
      why: 'Google reads alternates only in the head. One stray element ends the head early, whatever the source looks like.',
      forEditors: 'The page names its translations where search engines do not read them; tell a developer.',
      topic: 'hreflang',
      citations: [cite('google-hreflang-in-head')],
      bad: [
        {
          ...ALTERNATE,
          signal: { hreflang: 'de', isInBody: true },
          given: 'after a <div> in the head',
          fix: null,
        },
      ],
      good: [{ ...ALTERNATE, signal: { hreflang: 'de' }, given: 'in the head' }],
    },
  },
  checkDocument: ({ signals }) =>
    signals
      .filter(({ isInBody, role }) => isInBody && role === 'hreflang')
      .map((signal) => ({ code: 'hreflang_outside_head', signal })),
});
