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
      forEditors:
        'It leads to somebody’s own computer. Upload the file, or find the public page, and link to that.',
      topic: 'broken-links',
      citations: [],
      bad: [
        { url: 'http://localhost:3000/a', fix: null },
        { url: 'file:///home/ann/a.pdf', fix: null },
        { url: 'C:\\Users\\ann\\a.pdf', fix: null },
      ],
      good: [
        'https://localhost.example.org/',
        { url: 'http://localhost:3000/', attribute: 'markdown', given: 'as a link in Markdown' },
        {
          url: '//localhost',
          element: 'link',
          role: 'reference',
          page: 'http://localhost:8080/',
          given: 'as a connection hint on localhost:8080',
        },
        { url: 'http://localhost:3000/a', page: 'http://localhost:3000/', given: 'on a site at that origin' },
      ],
    },
  },
  checkLink(link) {
    const { url, parts, hostname, isSite, isWeb, element, attribute, role } = link;
    const file = find(/^(?:file:|[a-z]:(?:[\\/]|%5C))/i, url);
    if (file) return { code: 'local_address', ...file };
    if (!isWeb || isSite || parts.host === undefined || !isLoopback(hostname)) return undefined;
    // Links in Markdown are allowed, because a manual often tells its readers where their own local server runs.
    if (element === 'a' && attribute === 'markdown') return undefined;
    // A connection hint, such as a preconnect, names only a host, so it may name the host of the page itself.
    if (element === 'link' && role === 'reference' && URL.parse(link.pageUrl)?.hostname === hostname)
      return undefined;
    return { code: 'local_address', start: parts.hostStart, end: parts.pathStart };
  },
});
