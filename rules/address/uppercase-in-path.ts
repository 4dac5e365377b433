import { CAPITAL, cite, defineRule, find, review, uppercaseHex } from 'hreflint/rule';

export default defineRule({
  id: 'uppercase-in-path',
  title: 'A site keeps to one letter case',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Use lower case in new addresses. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    uppercase_in_path: {
      since: '0.1',
      traits: ['needs_whole_site'],
      title: 'Capitals in the address',
      reason: "The address of {url} has capitals, while most of the site's paths have none.",
      why: '/Sale and /sale are two addresses to a search engine, and people type the second.',
      forEditors:
        'In new addresses, use small letters. Rename this page only if its old address gets a redirect.',
      topic: 'addresses',
      citations: [cite('google-case-sensitive'), cite('google-same-case')],
      bad: [{ url: 'https://example.com/Sale', fix: review('https://example.com/sale') }],
      good: [
        'https://example.com/caf%C3%A9',
        {
          url: 'https://example.com/Sale',
          site: { lowerCaseShare: 0.2 },
          given: 'on a site where most paths have capitals',
        },
      ],
    },
  },
  checkAddress(address, { lowerCaseShare }) {
    const { path, pathStart } = address.parts;
    const found = lowerCaseShare > 0.5 ? find(CAPITAL, path, pathStart) : undefined;
    return (
      found && {
        code: 'uppercase_in_path',
        ...found,
        fix: review(address.with({ path: uppercaseHex(path.toLowerCase()) })),
      }
    );
  },
});
