import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'unparsable-url',
  title: 'A browser can parse every URL',
  class: 'C3 Standard',
  severity: 'major',
  appliesTo: 'URL Standard',
  fix: 'Correct the host name and the port. A host has no spaces, and a port is a number up to 65535.',
  codes: {
    unparsable_url: {
      since: '0.1',
      title: 'A browser cannot read this URL',
      reason: 'Found {urls} on {url} that a browser cannot parse, for example “{example}”.',
      note: 'not a valid host and port',
      why: 'The link goes nowhere: a browser gives up before it asks any server.',
      forEditors:
        'The address has a typing error. Open the page that was meant, copy its address from the browser, and use that.',
      cases: { empty: 'The address was never filled in. Enter it, or remove the link.' },
      topic: 'broken-links',
      citations: [cite('google-resolvable-href', ({ element }) => element === 'a')],
      bad: [
        { url: 'https://my site.example/', fix: null },
        { url: 'https://example.org:99999/', fix: null },
        { url: 'http://', fix: null },
      ],
      good: ['http://[2001:db8::7]/', 'https://münchen.example/'],
    },
  },
  checkLink({ isParsable, url, parts }) {
    if (isParsable) return undefined;
    const values = /^\w*:?\/*$/.test(url) ? { case: 'empty' } : undefined;
    return { code: 'unparsable_url', start: parts.hostStart, end: parts.pathStart, values };
  },
});
