import { CAPITAL, cite, defineRule, find, safe } from 'hreflint/rule';

export default defineRule({
  id: 'uppercase-scheme-or-host',
  title: 'Schemes and hosts are in lower case',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Write the scheme and the host in lower case.',
  codes: {
    uppercase_scheme_or_host: {
      since: '0.1',
      title: 'Capitals in the scheme or host',
      reason: 'Found {urls} on {url} with capitals in the scheme or the host, for example “{example}”.',
      why: 'It works, but tools that compare URLs as text count it as another address.',
      forEditors: 'Write https:// and the name of the site in small letters.',
      topic: 'encoding',
      citations: [cite('lowercase-scheme-host')],
      bad: [{ url: 'HTTPS://Example.com/A', fix: safe('https://example.com/A') }],
      good: ['https://example.com/A', 'myapp://OpenItem'],
    },
  },
  checkLink(link) {
    const { scheme, hostStart } = link.parts;
    // Only the hosts of web URLs are checked, because an app may treat the "host" of its own scheme as case-sensitive.
    const host = link.isWeb ? link.parts.host : undefined;
    const found = find(CAPITAL, scheme) ?? find(CAPITAL, host, hostStart);
    if (!found) return undefined;
    const lowered = host?.replace(new RegExp(CAPITAL, 'g'), (letter) => letter.toLowerCase());
    return {
      code: 'uppercase_scheme_or_host',
      ...found,
      fix: safe(link.with({ scheme: scheme?.toLowerCase(), host: lowered ?? link.parts.host })),
    };
  },
});
