import { cite, defineRule, find, safe } from 'hreflint/rule';

export default defineRule({
  id: 'unicode-host',
  title: 'Host names are in Punycode',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Write the host in its IDNA (Punycode) form.',
  codes: {
    unicode_host: {
      since: '0.1',
      title: 'Host name not in Punycode',
      reason: 'Found {urls} on {url} with a host name outside ASCII, for example “{example}”.',
      why: 'Browsers convert it themselves; older programs can look up only the converted form.',
      forEditors: 'It works as it is. In new links, paste the address as the browser copies it.',
      topic: 'encoding',
      citations: [cite('host-idna')],
      bad: [{ url: 'https://münchen.example/', fix: safe('https://xn--mnchen-3ya.example/') }],
      good: ['https://xn--mnchen-3ya.example/'],
    },
  },
  checkLink(link) {
    const found =
      link.isWeb && link.isParsable
        ? find(/[^\0-\x7f]+|(?:%[89a-f][\da-f])+/i, link.parts.host, link.parts.hostStart)
        : undefined;
    return found && { code: 'unicode_host', ...found, fix: safe(link.with({ host: link.hostname })) };
  },
});
