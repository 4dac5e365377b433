import { defineRule } from 'hreflint/rule';

const PUBLIC = { lowerCaseShare: 1, isPublicCrawl: true };

export default defineRule({
  id: 'editor-link',
  title: 'Content links to published pages',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Open the published page, and copy its address from there.',
  options: {
    screens: [
      '/wp-admin/post.php',
      '/wp-admin/post-new.php',
      '/wp-admin/edit.php',
      '/wp-admin/site-editor.php',
      'preview=true',
      'preview_id=',
      'elementor-preview=',
      '/node/*/edit',
      '/node/preview/',
      '/administrator/index.php?option=',
      '/typo3/record/edit',
      '/editor.html/content/',
      'preview_theme_id=',
    ],
  },
  needs: ['server', 'public-crawl'],
  codes: {
    editor_link: {
      since: '0.2',
      traits: ['explains_dead_end'],
      title: 'Link to an editing or preview screen',
      reason:
        'Found {urls} on {url} that were probably copied from the editor or a preview, for example “{example}”.',
      note: 'only for those who are logged in',
      why: 'It works for its author. Visitors get a login form or an error.',
      forEditors:
        'It was copied from the editor or a preview. Open the published page, and copy its address from there.',
      topic: 'broken-links',
      citations: [],
      bad: [
        {
          url: '/wp-admin/post.php?post=7&action=edit',
          site: PUBLIC,
          given: 'in a crawl without credentials',
          fix: null,
        },
        { url: '/?p=7&preview=true', site: PUBLIC, given: 'in a crawl without credentials', fix: null },
      ],
      good: [
        { url: '/wp-login.php', site: PUBLIC },
        { url: '/index.php?title=Tea&action=edit', site: PUBLIC },
        { url: '/node/7/edit', region: 'nav', site: PUBLIC, given: 'in the navigation' },
      ],
    },
  },
  checkDestination({ url }, { isPublicCrawl }, { screens }) {
    const isScreen =
      isPublicCrawl && screens.some((pieces) => pieces.split('*').every((piece) => url.includes(piece)));
    return isScreen ? { code: 'editor_link', slots: [{ element: 'a' }], inContentOnly: true } : undefined;
  },
});
