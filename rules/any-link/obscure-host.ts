import { defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'obscure-host',
  title: 'IP addresses are written plainly',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Write the address as four decimal numbers, or use a domain.',
  codes: {
    obscure_host: {
      since: '0.2',
      title: 'IP address in an unusual notation',
      reason:
        'Found {urls} on {url} with an IP address that is probably disguised or mistyped, for example “{example}”.',
      note: 'a browser reads {address}',
      why: 'Filters and other programs read it differently from a browser, and take it for a sign of fraud.',
      forEditors: 'Link to the site by its name, or remove the link.',
      citations: [],
      bad: [
        { url: 'http://192.0x00A80001/a', fix: review('http://192.168.0.1/a') },
        { url: 'http://0300.0250.0.1/', fix: review('http://192.168.0.1/') },
      ],
      good: ['http://192.0.2.7/'],
    },
  },
  checkLink(link) {
    const { hostname: address, isWeb, parts } = link;
    if (!isWeb || !parts.host || parts.host === address || !/^\d+(?:\.\d+){3}$/.test(address))
      return undefined;
    return {
      code: 'obscure_host',
      start: parts.hostStart,
      end: parts.hostStart + parts.host.length,
      values: { address },
      fix: review(link.with({ host: address })),
    };
  },
});
