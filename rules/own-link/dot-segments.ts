import { cite, decodeUnreserved, defineRule, find, removeDotSegments, safe } from 'hreflint/rule';

export default defineRule({
  id: 'dot-segments',
  title: 'Absolute URLs have no dot segments',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Resolve the . and .. segments when the URL is built.',
  codes: {
    dot_segments: {
      since: '0.1',
      title: '. or .. in an absolute URL',
      reason: 'Found {urls} on {url} with a dot segment in an absolute URL, for example “{example}”.',
      why: 'Browsers remove it, but it shows that the URL was glued together, and other programs may request it as it is.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [cite('dot-segments')],
      bad: [{ url: 'https://example.com/a/../b', fix: safe('https://example.com/b') }],
      good: ['../up/./here'],
    },
  },
  checkLink(link) {
    const { host, path, pathStart } = link.parts;
    const found =
      link.isSite && host !== undefined ? find(/(?<=\/)\.\.?(?=\/|$)/, path, pathStart) : undefined;
    return (
      found && {
        code: 'dot_segments',
        ...found,
        fix: safe(link.with({ path: removeDotSegments(decodeUnreserved(path)) })),
      }
    );
  },
});
