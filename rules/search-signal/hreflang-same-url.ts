import { defineRule, isHreflangCode, type Signal } from 'hreflint/rule';

const ALTERNATE = { url: 'https://example.com/de/', element: 'link', role: 'hreflang' } as const;

/** Returns the language without its script and region. `x-default` and invalid codes have none. */
function languageOf({ hreflang = '' }: Signal): string | undefined {
  return isHreflangCode(hreflang) ? /^[a-z]{2}/.exec(hreflang.toLowerCase())?.[0] : undefined;
}

export default defineRule({
  id: 'hreflang-same-url',
  title: 'Each language has its own URL',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: 'Sites in several languages',
  fix: 'Name each language’s own page, or remove the alternate of a language that has none.',
  codes: {
    hreflang_same_url: {
      since: '0.3',
      traits: ['made_by_program'],
      title: 'Two languages with one URL',
      reason: 'On {url}, both “{other}” and “{hreflang}” name “{example}”.',
      note: 'named for both “{other}” and “{hreflang}”',
      why: 'A page is usually in one language, so readers of the other are probably sent to a page that they cannot read.',
      forEditors: 'Connect each language to its own translation, or tell a developer.',
      topic: 'hreflang',
      citations: [],
      bad: [
        {
          ...ALTERNATE,
          signal: { hreflang: 'fr' },
          after: [{ url: ALTERNATE.url, hreflang: 'de' }],
          given: 'as both de and fr',
          fix: null,
        },
      ],
      good: [
        {
          ...ALTERNATE,
          signal: { hreflang: 'de-AT' },
          after: [{ url: ALTERNATE.url, hreflang: 'de' }],
          given: 'as both de and de-AT',
        },
        {
          ...ALTERNATE,
          signal: { hreflang: 'x-default' },
          after: [{ url: ALTERNATE.url, hreflang: 'de' }],
          given: 'as both de and x-default',
        },
      ],
    },
  },
  checkDocument: ({ clusters }) =>
    clusters.flatMap(({ alternates }) => {
      const firsts = new Map<string, Signal>();
      return alternates.map((signal) => {
        // Comparing the URLs as written is enough for one template, and spares a large sitemap the parsing.
        const first = firsts.get(signal.url);
        if (!first || !languageOf(first)) return void firsts.set(signal.url, signal);
        const isOther = ![undefined, languageOf(first)].includes(languageOf(signal));
        const values = { other: first.hreflang ?? '', hreflang: signal.hreflang ?? '' };
        return isOther ? { code: 'hreflang_same_url' as const, signal, values } : undefined;
      });
    }),
});
