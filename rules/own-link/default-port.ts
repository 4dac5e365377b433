import { cite, defineRule, hasNeedlessPort, safe } from 'hreflint/rule';

export default defineRule({
  id: 'default-port',
  title: 'Default ports are left out',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Leave out the port and its colon.',
  codes: {
    default_port: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: 'Needless port',
      reason: 'Found {urls} on {url} with a default or empty port, for example “{example}”.',
      why: 'It is the same address without the port, and tools that compare URLs as text count two.',
      forEditors: 'Remove the colon and the number after the name of the site.',
      topic: 'encoding',
      citations: [cite('default-or-empty-port')],
      bad: [{ url: 'https://example.com:443/a', fix: safe('https://example.com/a') }],
      good: ['https://example.com/a', 'https://example.com:8443/a'],
    },
  },
  checkLink(link) {
    const { port = '', pathStart } = link.parts;
    if (!link.isSite || !hasNeedlessPort(link.parts)) return undefined;
    return {
      code: 'default_port',
      start: pathStart - port.length - 1,
      end: pathStart,
      fix: safe(link.with({ port: undefined })),
    };
  },
});
