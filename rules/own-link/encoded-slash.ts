import { cite, defineRule, find } from 'hreflint/rule';

export default defineRule({
  id: 'encoded-slash',
  title: 'Paths hold no encoded slashes',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Use a real slash if it separates folders; otherwise keep slashes out of the name.',
  codes: {
    encoded_slash: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: 'Encoded slash in a path',
      reason: 'Found {urls} on {url} with %2F in the path, for example “{example}”.',
      why: '%2F is not the same as a slash, and some servers and proxies reject or rewrite it.',
      forEditors: 'In new names, use no slash. If the link does not open, tell a developer.',
      topic: 'encoding',
      citations: [cite('reserved-not-interchangeable')],
      bad: [{ url: '/item/a%2Fb', fix: null }],
      good: ['/login?next=%2Fa'],
    },
  },
  checkLink({ parts, isSite }) {
    const found = isSite ? find(/%2F/i, parts.path, parts.pathStart) : undefined;
    return found && { code: 'encoded_slash', ...found };
  },
});
