import { broken, dead, HEADINGS, IMAGE, ok, type Site } from './site.js';

export const vitepress: Site = {
  name: 'vitepress',
  build: { command: 'vitepress build', output: '.vitepress/dist', base: '/kit/' },
  files: {
    '.vitepress/config.mjs': `export default {
      base: '/kit/', srcDir: 'pages', ignoreDeadLinks: true, srcExclude: ['**/TODO.md'],
      rewrites: { 'en/:rest*': ':rest*' },
      themeConfig: { sidebar: [{ base: '/guide/', items: [] }] },
    };`,
    'package.json': '{ "devDependencies": { "vitepress": "^1.6.0" } }',
    'pages/public/img/a.svg': IMAGE,
    'pages/public/manual.pdf': '',
    'pages/en/TODO.md': '',
    'pages/en/index.md': '# Home',
    'pages/de/index.md': ok('../guide/a', '/guide/a.md'),
    'pages/en/api/README.md': '# API',
    'pages/en/guide/pic.svg': IMAGE,
    'pages/en/guide/a.md': `${HEADINGS}## vite.config\n\n## Own {#mine}\n\n## New <Badge text="beta" />\n\n`,
    'pages/en/guide/page.md': [
      ok(
        'a',
        './a.md',
        'a.html',
        '/guide/a',
        '/',
        '../index.md',
        '/de/',
        '../de/index.md',
        '../api/README',
        '/manual.pdf',
      ),
      ok(
        ...[
          'title',
          'setup-1',
          '_1-node-js-deno',
          'the-a-b-call-of-links-amp-more',
          'große',
          '设置',
          'release-notes',
          'vite-config',
          'mine',
          'new',
          'left-right',
        ].map((id) => `a#${id}`),
      ),
      broken('a/', '/TODO', 'gone', './gone.md', '/en/guide/a', '../api/', '/gone.pdf'),
      dead('a#own', 'a#Setup', 'a#vite.config', 'a#1-nodejs--deno', 'a#in-html', '#gone'),
      '![ok](/img/a.svg)\n\n![ok](./pic.svg)\n\n::: tip\n[broken](in-tip.md)\n:::\n',
    ].join(''),
  },
};
