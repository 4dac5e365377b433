import { defineRule, type Signal } from 'hreflint/rule';

function codeOf({ hreflang = '' }: Signal): string {
  return hreflang.trim().toLowerCase();
}

export default defineRule({
  id: 'conflicting-hreflang',
  title: 'An hreflang code names one URL',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Keep one URL for each code. Tell regional versions apart by their country, such as de-AT and de-CH.',
  codes: {
    conflicting_hreflang: {
      since: '0.2',
      title: 'One hreflang code for two URLs',
      reason: 'On {url}, the code “{hreflang}” stands for both “{other}” and “{example}”.',
      note: '“{hreflang}” also stands for {other}',
      why: 'A search engine cannot tell which page is meant for that language.',
      forEditors: 'Connect the page to only one translation for each language, or tell a developer.',
      topic: 'hreflang',
      citations: [],
      bad: [
        {
          url: 'https://example.com/at/',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'de' },
          after: [{ url: 'https://example.com/de/', hreflang: 'DE' }],
          given: 'as de, when the page or a sitemap names /de/ for that',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/de/',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'de-AT' },
          after: [{ url: 'https://example.com/de/', hreflang: 'de' }],
          given: 'as both de and de-AT',
        },
      ],
    },
  },
  checkDocument: ({ clusters }) =>
    clusters.flatMap(({ alternates }) => {
      const firsts = new Map(alternates.toReversed().map((signal) => [codeOf(signal), signal]));
      return alternates.map((signal) => {
        const first = firsts.get(codeOf(signal)) ?? signal;
        const values = { hreflang: codeOf(signal), other: first.url };
        return first === signal || first.key === signal.key
          ? undefined
          : { code: 'conflicting_hreflang' as const, signal, values };
      });
    }),
  // A sitemap may also contradict the page itself.
  watches: ({ isDoubtfulAlternate = false }) => isDoubtfulAlternate,
  checkTarget: (_link, _target, _options, { doubts }) =>
    doubts.map(({ hreflang, rival }) =>
      rival === undefined ? undefined : { code: 'conflicting_hreflang', values: { hreflang, other: rival } },
    ),
});
