import { cite, defineRule, find, review } from 'hreflint/rule';

const BETWEEN_WORDS = /(?<=[a-z\d])_(?=[a-z\d%])/gi;

export default defineRule({
  id: 'underscore-in-path',
  title: 'Hyphens separate words',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Separate words with hyphens in new addresses. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    underscore_in_path: {
      since: '0.1',
      title: 'Underscore between words',
      reason: 'The address of {url} joins words with an underscore.',
      why: 'Google recommends hyphens, which it reads as spaces between words.',
      forEditors:
        'In new addresses, put hyphens between the words. Rename this page only if its old address gets a redirect.',
      topic: 'addresses',
      citations: [cite('google-hyphens')],
      bad: [{ url: 'https://example.com/summer_sale', fix: review('https://example.com/summer-sale') }],
      good: ['https://example.com/summer-sale', 'https://example.com/_drafts/'],
    },
  },
  checkAddress(address) {
    const { path, pathStart } = address.parts;
    const found = find(BETWEEN_WORDS, path, pathStart);
    return (
      found && {
        code: 'underscore_in_path',
        ...found,
        fix: review(address.with({ path: path.replace(BETWEEN_WORDS, '-') })),
      }
    );
  },
});
