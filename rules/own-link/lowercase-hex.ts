import { cite, defineRule, find, safe, uppercaseHex } from 'hreflint/rule';

export default defineRule({
  id: 'lowercase-hex',
  title: 'Escapes are in upper case',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Write the digits of each escape in upper case.',
  codes: {
    lowercase_hex: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: 'Escape in lower case',
      reason: 'Found {urls} on {url} with lower-case digits in an escape, for example “{example}”.',
      why: '%c3 and %C3 mean the same, but analytics and caches count them as two pages.',
      forEditors: 'It works as it is. A developer can change how the site spells its addresses.',
      topic: 'encoding',
      citations: [cite('uppercase-hex')],
      bad: [{ url: '/caf%c3%a9', fix: safe('/caf%C3%A9') }],
      good: ['/caf%C3%A9', 'https://other.example/caf%c3%a9'],
    },
  },
  checkLink({ url, isSite }) {
    const found = isSite ? find(/%(?:[a-f][\da-fA-F]|[\dA-F][a-f])/, url) : undefined;
    return found && { code: 'lowercase_hex', ...found, fix: safe(uppercaseHex(url)) };
  },
});
