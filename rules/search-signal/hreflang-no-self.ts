import { cite, defineRule, pathAndQuery, type Signal } from 'hreflint/rule';

/**
 * Removes the differences between spellings of one page. Another spelling is either reported as `unsuitable_hreflang`,
 * or is just a name of the page's file.
 */
function loosely(key: string): string {
  return key.replace(/^https?:\/\/(?:www\.)?/, '').replace(/(?:\/index)?\.html?(?=$|\?)|\/(?=$|\?)/, '');
}

/**
 * Whether an alternate names `page`. Without `knowsHost`, only the end of the URL is compared. A staging site, or a
 * folder without `--base-url`, knows neither its host in production nor the folder that it is published in.
 */
function names({ key }: Signal, page: string, knowsHost: boolean): boolean {
  if (key === undefined) return false;
  return knowsHost ? loosely(key) === loosely(page) : loosely(key).endsWith(loosely(pathAndQuery(page)));
}

export default defineRule({
  id: 'hreflang-no-self',
  title: 'A language version names itself',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: 'Google Search',
  fix: 'Add an alternate for the page’s own language and address.',
  codes: {
    hreflang_no_self: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Hreflang without the page itself',
      reason: 'On {url}, the alternates of “{example}” name other pages and not that one.',
      note: 'no alternate names it',
      why: 'Google asks each version to list itself beside the others.',
      forEditors: 'The page is missing from its own list of languages; tell a developer.',
      topic: 'hreflang',
      citations: [cite('google-hreflang-self')],
      bad: [
        {
          url: 'https://example.com/de/',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'de' },
          given: 'as the only alternate of another page',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/de/',
          element: 'link',
          role: 'hreflang',
          signal: { hreflang: 'de' },
          after: [{ url: 'https://example.com/dir/page.html', hreflang: 'en' }],
          given: 'beside one for the page itself',
        },
      ],
    },
  },
  checkDocument({ key, signals, clusters }) {
    const canonical = signals.find(({ role, isInBody }) => role === 'canonical' && !isInBody);
    // A page whose canonical is another page carries that page's alternates, so it need not name itself.
    if (canonical?.key !== undefined && !names(canonical, key, canonical.isSite)) return undefined;
    return clusters.map(({ entry, alternates }) => {
      const own = entry ? entry.key : (canonical?.key ?? key);
      const knowsHost = (entry ?? canonical) !== undefined || alternates.some(({ isSite }) => isSite);
      return own === undefined || alternates.some((signal) => names(signal, own, knowsHost))
        ? undefined
        : { code: 'hreflang_no_self', signal: entry };
    });
  },
});
