import { broken, dead, front, HEADINGS, IMAGE, ok, type Site } from './site.js';

export const docusaurus: Site = {
  name: 'docusaurus',
  build: { command: 'docusaurus build', output: 'build', base: '/kit/' },
  files: {
    'docusaurus.config.js': `const docs = {
      // routeBasePath: 'old',
      routeBasePath: 'manual', exclude: ['**/internal/**'] };
    module.exports = {
      title: 'Kit', url: 'https://example.com', baseUrl: '/kit/', onBrokenLinks: 'ignore', onBrokenAnchors: 'ignore',
      markdown: { hooks: { onBrokenMarkdownLinks: 'ignore', onBrokenMarkdownImages: 'ignore' } },
      presets: [['classic', { docs, blog: { onUntruncatedBlogPosts: 'ignore' } }]],
    };`,
    'docs/internal/a.md': '# Internal',
    'versions.json': '["1.0"]',
    'versioned_sidebars/version-1.0-sidebars.json': '{}',
    'versioned_docs/version-1.0/old.md':
      ok('/manual/old', '/manual/next/api/b') + broken('/manual/api/b', 'api/b.md'),
    'src/pages/index.md': '# Home',
    'src/pages/team.jsx': 'export default () => <p>Team</p>;',
    'static/img/a.svg': IMAGE,
    'blog/2026-01-02-news.md': '# News',
    'blog/2026-02-03-named/index.md': front('slug: hello'),
    'docs/api/b.md': `${HEADINGS}## Own {#mine}\n\n`,
    'docs/api/index.md': ok('b', './b#setup') + broken('api/b'),
    'docs/api/with-id.md': front('id: named'),
    'docs/api/with-slug.md': front('slug: /elsewhere'),
    'docs/api/with-relative-slug.md': front('slug: near'),
    'docs/02-guide/01-first.md': '# First',
    'docs/02-guide/pic.svg': IMAGE,
    'docs/draft.md': front('draft: true'),
    'docs/02-guide/page.mdx': [
      ok(
        'api/b.md',
        '../api/b.md#setup-1',
        '/api/b.md',
        './01-first.md',
        'first',
        '../api/',
        '../api/named',
        '../api/near',
      ),
      ok(
        '/',
        '/team',
        '/manual/next/elsewhere',
        '/kit/manual/next/guide/first',
        '/blog',
        '/blog/2026/01/02/news',
        '/blog/hello',
      ),
      ok(
        ...['1-nodejs--deno', 'the-a_b-call-of-links--more', 'größe', '设置', 'mine', 'left----right'].map(
          (id) => `../api/b#${id}`,
        ),
      ),
      broken(
        './api/b.md',
        'gone.md',
        '01-first',
        '../api/with-id',
        '../api/with-slug',
        '/manual/next/draft',
        '../api/b.html',
      ),
      broken('/gone', '../internal/a', '/docs/next/api/b', '/manual/next/guide/First', '/blog/named'),
      dead(...['title', 'own', 'Setup', 'setup-2', 'in-html'].map((id) => `../api/b.md#${id}`), '#gone'),
      '![ok](/img/a.svg)\n\n![ok](pic.svg)\n\n![broken](/kit/img/gone.svg)\n\n![broken](gone.svg)\n\n',
      '<a href="first">broken</a>\n\n<a href="/kit/team">ok</a>\n\n',
    ].join(''),
  },
};
