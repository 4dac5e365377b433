import { cite, defineRule, isHreflangCode, meantHreflangCode } from 'hreflint/rule';

export default defineRule({
  id: 'invalid-hreflang-code',
  title: 'Hreflang codes are those that Google knows',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Use a language of ISO 639-1, then perhaps a hyphen and a country of ISO 3166-1, such as en-GB.',
  codes: {
    invalid_hreflang_code: {
      since: '0.2',
      title: 'Invalid hreflang code',
      reason:
        'Found {urls} on {url} with an hreflang code that Google does not support, for example “{hreflang}” for “{example}”.',
      note: 'hreflang="{hreflang}" is not valid{advice}',
      why: 'Google ignores an alternate with such a code, or its region.',
      forEditors: 'Correct the language or country code in the translation’s settings, or tell a developer.',
      topic: 'hreflang',
      citations: [cite('google-hreflang-codes')],
      bad: [
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'en-UK' },
          given: 'as en-UK',
          fix: null,
        },
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'en_US' },
          given: 'as en_US',
          fix: null,
        },
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'jp' },
          given: 'as jp',
          fix: null,
        },
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'es-419' },
          given: 'as es-419',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'x-default' },
          given: 'as x-default',
        },
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'zh-Hant' },
          given: 'as zh-Hant',
        },
        {
          url: 'https://example.com/page',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'EN-gb' },
          given: 'as EN-gb',
        },
      ],
    },
  },
  checkDocument({ clusters }) {
    const alternates = clusters.flatMap((cluster) => cluster.alternates);
    const invalid = [...new Set(alternates.map(({ hreflang = '' }) => hreflang))].filter(
      (code) => !isHreflangCode(code),
    );
    const meant = new Map(invalid.map((code) => [code, meantHreflangCode(code)]));
    return alternates.map((signal) => {
      const { hreflang = '' } = signal;
      const advice = meant.get(hreflang) ? `; probably "${meant.get(hreflang)}"` : '';
      return meant.has(hreflang)
        ? { code: 'invalid_hreflang_code', signal, values: { hreflang, advice } }
        : undefined;
    });
  },
});
