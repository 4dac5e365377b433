import { cite, defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'moved-without-redirect',
  title: 'A page that moves leaves a redirect',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Add a permanent redirect from the old address to the new one.',
  codes: {
    moved_without_redirect: {
      since: '0.3',
      traits: ['dead_end', 'made_by_program'],
      title: 'Page that moved without a redirect',
      reason: '{url} was a page in the earlier report, and is gone. {to} has {evidence}.',
      note: 'the new page has {evidence}',
      why: 'Bookmarks, search results and links from other sites now lead to an error page, and its ranking is lost.',
      forEditors: 'The page has moved; ask for a redirect from its old address to the new one.',
      topic: 'redirects',
      citations: [cite('google-permanent-redirects')],
      bad: [
        {
          url: '/tea',
          target: {
            missing: true,
            movedTo: { url: 'https://example.com/shop/tea', reason: 'the same title' },
          },
          given: 'when it was a page in the earlier report, and its page is now at /shop/tea',
          fix: review('/shop/tea'),
        },
      ],
      good: [{ url: '/tea', target: { missing: true }, given: 'when no page is like it' }],
    },
  },
  judges: ['earlier-pages'],
  checkDestination: ({ movedTo }) =>
    movedTo && {
      code: 'moved_without_redirect',
      values: { to: movedTo.url, evidence: movedTo.reason },
      fix: review(movedTo.url),
    },
});
