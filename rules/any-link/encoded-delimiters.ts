import { cite, decodeLeniently, defineRule, find, review } from 'hreflint/rule';

export default defineRule({
  id: 'encoded-delimiters',
  title: 'Whole URLs are not encoded as values',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'RFC 3986',
  fix: 'Encode each path segment and query value on its own, never the finished URL.',
  codes: {
    encoded_delimiters: {
      since: '0.1',
      traits: ['explains_dead_end', 'not_meant_as_relative'],
      title: 'The whole URL is encoded',
      reason:
        'Found {urls} on {url} where the whole URL probably went through an encoder that is meant for one value, for example “{example}”.',
      note: 'an encoded delimiter',
      why: 'Its slashes and colons no longer separate anything, so a browser looks for one oddly named page on your own site.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [cite('reserved-encoding-changes-meaning')],
      bad: [
        { url: 'https%3A%2F%2Fexample.org%2Fa', fix: review('https://example.org/a') },
        { url: '%2Flanding', fix: review('/landing') },
      ],
      good: ['/login?next=https%3A%2F%2Fexample.org%2Fa', '/item/a%2Fb'],
    },
  },
  checkLink({ url }) {
    const found = find(/(?<=^(?:https?|mailto|tel))%3A|(?<=^(?:https?:|\.{0,2}))%2F/i, url.slice(0, 10));
    return found && { code: 'encoded_delimiters', ...found, fix: review(decodeLeniently(url)) };
  },
});
