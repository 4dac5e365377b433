import { defineRule, isLoopback, review } from 'hreflint/rule';

export default defineRule({
  id: 'insecure-link',
  title: 'An https page stays on https',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Use https, or a relative URL for the site itself.',
  codes: {
    insecure_link: {
      since: '0.1',
      title: 'http:// on an https page',
      reason: 'Found {urls} on {url} with http where https is probably meant, for example “{example}”.',
      note: 'not encrypted',
      why: 'Browsers block or warn about files loaded over http, and an http link to your own site sends visitors on an unprotected detour.',
      forEditors: 'Change http:// to https://, and check that it still opens.',
      citations: [],
      bad: [
        { url: 'http://example.com/about', fix: review('https://example.com/about') },
        {
          url: 'http://cdn.example.net/a.js',
          element: 'script',
          attribute: 'src',
          role: 'asset',
          given: 'as a script',
          fix: review('https://cdn.example.net/a.js'),
        },
      ],
      good: [
        { url: 'http://other.example/', given: 'as a link to another site' },
        { url: 'http://example.com/a', page: 'http://example.com/', given: 'on an http page' },
      ],
    },
  },
  checkLink(link) {
    const { page, parts, role, element, isSite, hostname } = link;
    if (!page.isHttps || parts.scheme?.toLowerCase() !== 'http' || !link.isParsable || isLoopback(hostname))
      return undefined;
    if (!isSite && role !== 'asset' && role !== 'stylesheet' && !element.endsWith('frame')) return undefined;
    return {
      code: 'insecure_link',
      start: 0,
      end: 'http'.length,
      fix: review(link.with({ scheme: 'https', port: parts.port === '80' ? undefined : parts.port })),
    };
  },
});
