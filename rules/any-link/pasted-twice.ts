import { defineRule, review } from 'hreflint/rule';

const START = /https?:\/\/(?:www\.)?((?:(?!https?:\/\/)[^/])*)/gi;

export default defineRule({
  id: 'pasted-twice',
  title: 'URLs are pasted once',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: "hreflint's own check",
  fix: 'Delete the first copy.',
  codes: {
    pasted_twice: {
      since: '0.2',
      traits: ['explains_dead_end'],
      title: 'Address pasted twice',
      reason: 'Found {urls} on {url} in which an address was probably pasted twice, for example “{example}”.',
      note: 'the address starts again',
      why: 'The site looks for a page whose name holds the whole second address, and finds none.',
      forEditors: 'Delete the first of the two addresses.',
      topic: 'broken-links',
      citations: [],
      bad: [
        {
          url: 'https://example.com/shop/https://example.com/shop/',
          fix: review('https://example.com/shop/'),
        },
        { url: 'https://example.orghttps://example.org/a', fix: review('https://example.org/a') },
      ],
      good: [
        'https://web.archive.example/2020/https://example.com/',
        'https://example.com/login?next=https://example.com/a',
      ],
    },
  },
  checkLink({ url, parts }) {
    const head = parts.host === undefined ? '' : url.replace(/[?#].*/s, '');
    const [first, ...others] = head.matchAll(START);
    const last = others.at(-1);
    if (first?.index !== 0 || !last || first[1] === '' || first[1]?.toLowerCase() !== last[1]?.toLowerCase())
      return undefined;
    // An image service takes one of the site's own URLs after its options, so the second URL is intended.
    if (/\/(?:cdn-cgi|image|img|fetch|proxy|resize)\w*\//i.test(head.slice(0, last.index))) return undefined;
    return {
      code: 'pasted_twice',
      start: last.index,
      end: last.index + last[0].length,
      fix: review(url.slice(last.index)),
    };
  },
});
