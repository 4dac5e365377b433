import { defineRule, find, isLoopback } from 'hreflint/rule';

export default defineRule({
  id: 'local-address',
  title: "Links work away from their author's computer",
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Link to the published address. Upload the file first if it has none.',
  codes: {
    local_address: {
      since: '0.1',
      title: 'Link to a local computer',
      reason:
        "Found {urls} on {url} with an address that probably works only on its author's computer, for example “{example}”.",
      note: 'only on one computer',
      why: 'For a visitor, it points at their own computer, where there is nothing.',
      citations: [],
      bad: [
        { url: 'http://localhost:3000/a', fix: null },
        { url: 'file:///home/ann/a.pdf', fix: null },
        { url: 'C:\\Users\\ann\\a.pdf', fix: null },
      ],
      good: [
        'https://localhost.example.org/',
        { url: 'http://localhost:3000/a', page: 'http://localhost:3000/', given: 'on a site at that origin' },
      ],
    },
  },
  skipsPlainUrls: true,
  checkLink({ url, parts, hostname, isSite, isWeb }) {
    const file = find(/^(?:file:|[a-z]:(?:[\\/]|%5C))/i, url);
    if (file) return { code: 'local_address', ...file };
    if (!isWeb || isSite || parts.host === undefined || !isLoopback(hostname)) return undefined;
    return { code: 'local_address', start: parts.hostStart, end: parts.pathStart };
  },
});
