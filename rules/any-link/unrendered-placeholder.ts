import { cite, defineRule, find } from 'hreflint/rule';

const OPEN = String.raw`(?:\{|%7B)`;
const CLOSE = String.raw`(?:\}|%7D)`;
const INSIDE = '.{0,200}?';
const PLACEHOLDER = new RegExp(
  [
    `${OPEN}{2}${INSIDE}${CLOSE}{2}`,
    `${OPEN}%(?!22)${INSIDE}%(?:25)?${CLOSE}`,
    String.raw`(?:\$|%24)${OPEN}(?!"|%22)${INSIDE}${CLOSE}`,
    `(?:<|%3C)%${INSIDE}%(?:25)?(?:>|%3E)`,
    String.raw`(?:<|%3C)(?:\?|%3F)(?:php|=)`,
    String.raw`(?:\[|%5B)object(?: |%20|\+)[a-z]+(?:\]|%5D)`,
    '^(?:undefined|null)$',
  ].join('|'),
  'is',
);
/** Matches a search parameter, where text that looks like a placeholder may be what someone is searching for. */
const IN_SEARCH = /[?&](?:q|s|query|search|text)=[^&#]*$/;
/** A wiki's API takes the text of a template as its input. */
const TEMPLATE_AS_DATA = /[?&#]action=(?:parse|expandtemplates)&(?:.*&)?text=[^&#]*$/;

export default defineRule({
  id: 'unrendered-placeholder',
  title: 'Templates are filled in',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: "hreflint's own check",
  fix: 'Make the template or script fill in the value, or leave the link out when there is none.',
  codes: {
    unrendered_placeholder: {
      since: '0.1',
      traits: ['explains_dead_end', 'not_meant_as_relative', 'made_by_program'],
      title: 'Template placeholder left in the URL',
      reason:
        'Found {urls} on {url} in which a template placeholder was probably not filled in, for example “{example}”.',
      note: 'never filled in',
      why: 'The page shows the name of a variable where its value should be, so the link leads nowhere.',
      forEditors: 'The site did not fill in this address; tell a developer.',
      topic: 'broken-links',
      citations: [cite('google-resolvable-href', ({ element }) => element === 'a')],
      blocksSuggestions: true,
      bad: [
        { url: '/p/{{ slug }}', fix: null },
        { url: '/p/%7B%7Bslug%7D%7D', fix: null },
        { url: '/u/${id}', fix: null },
        { url: '/img/[object Object]', fix: null },
        { url: '/api.php?action=parse&page={{ title }}', fix: null },
        { url: 'undefined', fix: null },
        { url: '/p?id=undefined', fix: null },
        { url: '/users/null/photo', target: { missing: true }, given: 'when it is missing', fix: null },
      ],
      good: [
        '/docs/undefined',
        '/api.php?action=parse&text=%7B%7BPAGENAME%7D%7D',
        '/search?q=undefined',
        'https://example.org/?search=%7B%7BSITENAME%7D%7D',
        '/api?f={"a":{"b":1}}',
      ],
    },
  },
  checkLink({ url, isSite, parts }) {
    const found = find(PLACEHOLDER, url);
    if (found) {
      const before = url.slice(0, found.start);
      const isSought = !isSite && IN_SEARCH.test(before) && url[found.start] === '%';
      return isSought || TEMPLATE_AS_DATA.test(before)
        ? undefined
        : { code: 'unrendered_placeholder', ...found };
    }
    const value = find(/(?<==)(?:undefined|NaN)(?=&|$)/, parts.query, parts.queryStart);
    return value && !IN_SEARCH.test(url.slice(0, value.start))
      ? { code: 'unrendered_placeholder', ...value }
      : undefined;
  },
  checkDestination: ({ url, missing }) =>
    missing && /^[^?]*\/(?:undefined|null)(?:[/?]|\.\w+$|$)/.test(url)
      ? { code: 'unrendered_placeholder' }
      : undefined,
});
