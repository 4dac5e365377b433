import { cite, defineRule } from 'hreflint/rule';

const PAGE = 'https://example.com/dir/page.html';

export default defineRule({
  id: 'hreflang-no-return',
  title: 'Language versions name each other',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Add an alternate for this page to the page that it names.',
  codes: {
    hreflang_no_return: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Hreflang without a return link',
      reason:
        'Found {urls} on {url} whose page does not name its counterpart in return, for example “{example}” and {subject}.',
      note: 'does not name {subject} in return',
      why: 'Google ignores an alternate unless both pages name each other.',
      forEditors: 'Connect the translation back to this page, or tell a developer.',
      topic: 'hreflang',
      citations: [cite('google-hreflang-return')],
      bad: [
        {
          url: 'https://example.com/de/',
          element: 'link',
          role: 'hreflang',
          target: { isDoubtfulAlternate: true },
          doubts: [{ subject: PAGE, hreflang: 'de' }],
          given: 'when /de/ names this page neither in its HTML, in a header nor in a sitemap',
          fix: null,
        },
      ],
      good: [
        {
          url: 'https://example.com/de/',
          element: 'link',
          role: 'hreflang',
          given: 'when /de/ was not read, or a sitemap could not be',
        },
      ],
    },
  },
  watches: ({ isDoubtfulAlternate = false }) => isDoubtfulAlternate,
  checkTarget: (_link, _target, _options, { doubts }) =>
    doubts.map(({ subject, rival }) =>
      rival === undefined ? { code: 'hreflang_no_return', values: { subject } } : undefined,
    ),
});
