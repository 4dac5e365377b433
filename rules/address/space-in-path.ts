import { defineRule, find, review } from 'hreflint/rule';

const BETWEEN_WORDS = /(?<!\/|%20)(?:%20)+(?:-(?:%20)+)?(?!\/|$|%20)/g;

export default defineRule({
  id: 'space-in-path',
  title: 'Addresses have no spaces',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: "hreflint's own check",
  fix: 'Separate words with hyphens in new addresses. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    space_in_path: {
      since: '0.1',
      title: 'Space between words',
      reason: 'The address of {url} has a space, where a hyphen would probably serve better.',
      why: 'It shows as %20, and breaks when someone pastes the address without it.',
      forEditors:
        'In new addresses, put hyphens between the words. Rename this page only if its old address gets a redirect.',
      topic: 'addresses',
      citations: [],
      bad: [{ url: 'https://example.com/summer%20sale', fix: review('https://example.com/summer-sale') }],
      good: ['https://example.com/s?q=summer%20sale'],
    },
  },
  checkAddress(address) {
    const { path, pathStart } = address.parts;
    const found = find(BETWEEN_WORDS, path, pathStart);
    return (
      found && {
        code: 'space_in_path',
        ...found,
        fix: review(address.with({ path: path.replace(BETWEEN_WORDS, '-') })),
      }
    );
  },
});
