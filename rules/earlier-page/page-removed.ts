import { defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'page-removed',
  title: 'A page is removed on purpose',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: 'Sites that change',
  fix: 'If the page has a successor, redirect to it. If it was removed by mistake, restore it.',
  codes: {
    page_removed: {
      since: '0.3',
      traits: ['dead_end', 'reported_once'],
      title: 'Page that is gone',
      reason: '{url} was a page in the earlier report, and is gone. No other page is clearly the same.',
      why: 'Bookmarks, search results and links from other sites now lead to an error page.',
      forEditors:
        'If another page replaces this one, ask for a redirect to it. If it was deleted by mistake, restore it.',
      topic: 'redirects',
      citations: [],
      bad: [
        {
          url: '/tea',
          target: { missing: true },
          given: 'when it was a page in the earlier report, and no page is like it',
          fix: null,
        },
      ],
      good: [
        {
          url: '/tea',
          target: {
            missing: true,
            movedTo: { url: 'https://example.com/shop/tea', reason: 'the same title' },
          },
          given: 'when its page is now at /shop/tea, which is moved_without_redirect',
        },
      ],
    },
  },
  judges: ['earlier-pages'],
  checkDestination: ({ movedTo }) => (movedTo ? undefined : { code: 'page_removed' }),
});
