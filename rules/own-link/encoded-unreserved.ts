import { cite, decodeUnreserved, defineRule, find, safe, split } from 'hreflint/rule';

export default defineRule({
  id: 'encoded-unreserved',
  title: 'Letters and digits are not encoded',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Write letters, digits and - . _ ~ as they are.',
  codes: {
    encoded_unreserved: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: 'Needless escape',
      reason:
        'Found {urls} on {url} with an escape for a character that needs none, for example “{example}”.',
      why: '%65mail and email mean the same, but analytics and caches count them as two pages.',
      forEditors: 'It works as it is. A developer can change how the site spells its addresses.',
      topic: 'encoding',
      citations: [cite('unreserved-not-encoded')],
      bad: [
        { url: '/landing?topic=%65mail', fix: safe('/landing?topic=email') },
        { url: '/%7Eann', fix: safe('/~ann') },
      ],
      good: ['/a%20b', '/faq#:~:text=per%2Dday'],
    },
  },
  checkLink({ url, isSite, parts }) {
    if (!isSite || !url.includes('%')) return undefined;
    // A text directive (`:~:`) is not checked, because it must encode its hyphens.
    const directive = url.indexOf(':~:', parts.fragmentStart);
    const judged = directive < 0 ? url : url.slice(0, directive);
    const found = find(/%(?:2[DE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)/i, judged);
    if (!found) return undefined;
    const mended = decodeUnreserved(judged) + url.slice(judged.length);
    // The fix starts with `./` if decoding would create a scheme: `%61:b` is a path, but `a:b` has a scheme.
    return {
      code: 'encoded_unreserved',
      ...found,
      fix: safe(split(mended).scheme === parts.scheme ? mended : `./${mended}`),
    };
  },
});
