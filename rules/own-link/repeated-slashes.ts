import { cite, defineRule, find, review } from 'hreflint/rule';

const SLASHES = /(?<![:/])\/{2,}/g;

export default defineRule({
  id: 'repeated-slashes',
  title: 'Paths have single slashes',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Join the parts of the path with one slash.',
  codes: {
    repeated_slashes: {
      since: '0.1',
      title: 'Double slash in a path',
      reason: 'Found {urls} on {url} with // in the path, for example “{example}”.',
      why: 'Many servers show the same page with one slash or two, which gives it a second address.',
      forEditors: 'Remove one of the two slashes, and check that the link still opens.',
      topic: 'encoding',
      citations: [cite('google-minimize-variants')],
      bad: [{ url: '/a//b', fix: null }],
      good: ['//example.com/a', '/archive/https://example.org/'],
    },
  },
  checkLink(link) {
    const { path, pathStart } = link.parts;
    const found = link.isSite ? find(SLASHES, path, pathStart) : undefined;
    return (
      found && {
        code: 'repeated_slashes',
        ...found,
        fix: review(link.with({ path: path.replace(SLASHES, '/') })),
      }
    );
  },
});
