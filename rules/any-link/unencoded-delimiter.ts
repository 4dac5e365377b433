import { cite, defineRule, find, percentEncode, review } from 'hreflint/rule';

// Matches an `&` that is next to a space, and is followed by words that are not a parameter.
const AMPERSAND_IN_TEXT = /(?:(?<= |\+|%20)&(?=[^&])|&(?= |\+|%20))(?=[^&=]*(?:&|$))/g;
const SECOND_QUERY = /\?(?=[\w.%[\]-]+=)/g;

export default defineRule({
  id: 'unencoded-delimiter',
  title: 'Delimiters inside values are encoded',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Encode each query value on its own (& as %26, ? as %3F), and join parameters with &.',
  codes: {
    unencoded_delimiter: {
      since: '0.1',
      traits: ['explains_dead_end'],
      title: '& or ? inside a value',
      reason:
        'Found {urls} on {url} where a “{found}” probably does not mean what a server takes it to mean, for example “{example}”.',
      note: 'not read as meant',
      why: 'A server splits parameters at each & and at no later ?, so it gets a value that is cut short, or two run together.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [cite('reserved-as-data')],
      bad: [
        { url: '/s?q=salt%20&%20pepper', fix: review('/s?q=salt%20%26%20pepper') },
        { url: '/p?a=1?b=2', fix: review('/p?a=1&b=2') },
        { url: '/login?next=/p?a=1&b=2', fix: review('/login?next=/p%3Fa%3D1%26b%3D2') },
      ],
      good: ['/s?q=why?', '/login?next=/p', '/s?a=1&flag', '/s?q=tea+&page=2'],
    },
  },
  checkLink(link) {
    const { query, queryStart } = link.parts;
    if (!query?.includes('=')) return undefined;
    const ampersand = find(AMPERSAND_IN_TEXT, query, queryStart);
    if (ampersand)
      return {
        code: 'unencoded_delimiter',
        ...ampersand,
        fix: review(link.with({ query: query.replace(AMPERSAND_IN_TEXT, '%26') })),
      };

    const mark = find(SECOND_QUERY, query, queryStart);
    if (!mark) return undefined;
    const [before, after] = [query.slice(0, mark.start - queryStart), query.slice(mark.start - queryStart)];
    const isNestedUrl = /\/|%2F|\.(?:php|aspx?|html?|jsp)$/i.test(before.slice(before.lastIndexOf('&') + 1));
    const mended = isNestedUrl
      ? before + after.replace(/[?&=]/g, percentEncode)
      : query.replace(SECOND_QUERY, '&');
    return { code: 'unencoded_delimiter', ...mark, fix: review(link.with({ query: mended })) };
  },
});
