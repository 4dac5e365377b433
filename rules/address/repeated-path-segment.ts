import { cite, defineRule, repeatedRun } from 'hreflint/rule';

export default defineRule({
  id: 'repeated-path-segment',
  title: 'Paths do not repeat themselves',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Make the link that leads here start with a slash, and answer 404 for paths that do not exist. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    repeated_path_segment: {
      since: '0.1',
      title: 'Path repeats itself',
      reason: 'The address of {url} repeats “{run}”, as a broken relative link makes it do.',
      why: 'A relative link on the wrong page can lead to ever longer copies of the same pages.',
      forEditors: 'A wrong link probably leads to this copy of a page; tell a developer.',
      topic: 'addresses',
      citations: [cite('google-broken-relative')],
      bad: [
        { url: 'https://example.com/a/b/a/b/', fix: null },
        { url: 'https://example.com/a/a/a/', fix: null },
      ],
      good: ['https://example.com/2026/01/01/', 'https://example.com/a/b/a/'],
    },
  },
  checkAddress({ parts: { path, pathStart } }) {
    const run = repeatedRun(path, 3) ?? repeatedRun(path, 2, 2);
    if (!run || !/[a-z]/i.test(run.text)) return undefined;
    return {
      code: 'repeated_path_segment',
      start: pathStart + run.start,
      end: pathStart + run.end,
      values: { run: run.text },
    };
  },
});
