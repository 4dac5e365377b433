import { cite, defineRule } from 'hreflint/rule';

const MOST_URLS = 50_000;
const MOST_BYTES = 50 * 1024 * 1024;
const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';

export default defineRule({
  id: 'malformed-sitemap',
  title: 'A sitemap keeps to its format',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Split a large sitemap, and list the parts in an index. Write & as &amp;. Declare exactly the protocol’s namespace.',
  needs: ['sitemap'],
  codes: {
    malformed_sitemap: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Sitemap that breaks its format',
      reason: 'The sitemap {url} has {fault}.',
      note: '{fault}',
      why: 'Search engines may refuse the whole sitemap, or stop reading it there.',
      forEditors: 'Search engines may be unable to read the site’s list of pages; tell a developer.',
      topic: 'sitemaps',
      citations: [
        cite('google-sitemap-limits', (_link, { values }) => values?.['cause'] === 'size'),
        cite('google-sitemap-escaping', (_link, { values }) => values?.['cause'] === 'escaping'),
      ],
      bad: [
        {
          url: 'https://example.com/?a=1&b=2',
          markup: 'https://example.com/?a=1&b=2',
          element: 'loc',
          attribute: '',
          role: 'sitemap-entry',
          signal: { hasRawAmpersand: true },
          given: 'in XML; also a sitemap of over 50,000 URLs or 50 MB, or with a wrong namespace',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/?a=1&b=2',
          markup: 'https://example.com/?a=1&amp;b=2',
          element: 'loc',
          attribute: '',
          role: 'sitemap-entry',
        },
      ],
    },
  },
  checkDocument({ kind, bytes, namespace = NAMESPACE, signals, entriesBefore, entries }) {
    if (kind !== 'sitemap') return undefined;
    const code = 'malformed_sitemap';
    // A large sitemap is checked in parts, so each limit is reported in only one of them.
    const excess =
      bytes > MOST_BYTES
        ? entriesBefore === 0 && 'over 50 MB'
        : entriesBefore <= MOST_URLS && entries > MOST_URLS && 'over 50,000 URLs';
    const unescaped = signals.filter(({ hasRawAmpersand }) => hasRawAmpersand);
    const values = { cause: 'escaping', fault: 'an & that is not written as &amp;' };
    return [
      excess ? { code, values: { cause: 'size', fault: excess } } : undefined,
      entriesBefore === 0 && namespace !== NAMESPACE
        ? {
            code,
            values: { cause: 'namespace', fault: `the namespace ${namespace} in place of ${NAMESPACE}` },
          }
        : undefined,
      ...unescaped.map((signal) => ({ code, signal, start: signal.url.indexOf('&'), values }) as const),
    ];
  },
});
