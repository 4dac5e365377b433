import { cite, decodeLeniently, defineRule, find, GENERATED, parametersOf } from 'hreflint/rule';

const LONG_ID = new RegExp(String.raw`(?<![%a-z\d])\d{8,}|${GENERATED.source}`, 'i');
// Four letters from a to f do not count as a word, because they are just as likely to be a piece of a UUID.
const WORD = /^(?![a-f]{4}$)[a-z]{3,}$|[^\0-\x7f]/i;

export default defineRule({
  id: 'opaque-address',
  title: 'Addresses are readable',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Put words that describe the page into new addresses. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    opaque_address: {
      since: '0.1',
      title: 'Address without a readable word',
      reason: 'The address of {url} has a long id and no readable word.',
      why: 'People and search engines cannot tell from it what the page is about.',
      forEditors:
        'In new addresses, use words that describe the page. Rename this page only if its old address gets a redirect.',
      topic: 'addresses',
      citations: [cite('google-descriptive-words')],
      bad: [
        { url: 'https://example.com/index.php?topic=42&area=3a5ebc944f41daa6f849f730f1', fix: null },
        { url: 'https://example.com/p/8841203377', fix: null },
      ],
      good: ['https://example.com/green-tea-8841203377', 'https://example.com/p/12'],
    },
  },
  checkAddress({ url, parts }) {
    const id = find(LONG_ID, url.slice(parts.pathStart), parts.pathStart);
    if (!id) return undefined;
    const texts = [
      parts.path.replace(/(?:index|default)?\.\w{2,5}$/, ''),
      ...parametersOf(parts).map(({ value }) => value ?? ''),
    ];
    const tokens = decodeLeniently(texts.join('/')).split(/[^\p{L}\p{M}\d]+/u);
    return tokens.some((token) => WORD.test(token)) ? undefined : { code: 'opaque_address', ...id };
  },
});
