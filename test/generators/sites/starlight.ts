import { broken, dead, front, HEADINGS, IMAGE, lacksBase, ok, type Site } from './site.js';

const docs = 'src/content/docs';

export const starlight: Site = {
  name: 'starlight',
  build: { command: 'astro build', output: 'dist', base: '/kit/' },
  files: {
    'astro.config.mjs': `import { defineConfig } from 'astro/config';
      import starlight from '@astrojs/starlight';
      const base = '/kit';
      export default defineConfig({
        base,
        redirects: { '/moved': '/kit/guides/a/' },
        integrations: [starlight({ title: 'Kit', pagefind: false, locales: {
          root: { label: 'English', lang: 'en' }, de: { label: 'Deutsch' }, 'fr':{label:'Français'} } })],
      });`,
    'src/content.config.ts': `import { defineCollection } from 'astro:content';
      import { docsLoader } from '@astrojs/starlight/loaders';
      import { docsSchema } from '@astrojs/starlight/schema';
      export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
    'src/pages/team.astro': '<p>Team</p>',
    'src/assets/near.svg': IMAGE,
    'public/img/a.svg': IMAGE,
    [`${docs}/index.md`]: front(),
    [`${docs}/guides/a.md`]: front() + HEADINGS,
    [`${docs}/guides/Getting Started.md`]: front(),
    [`${docs}/guides/v1.2.md`]: front(),
    [`${docs}/guides/named.md`]: front('slug: elsewhere'),
    [`${docs}/guides/draft.md`]: front('draft: true'),
    [`${docs}/de/only.md`]:
      front() + ok('/kit/de/guides/a/#setup', '../guides/a/', '/kit/fr/guides/a/') + broken('/kit/de/gone/'),
    [`${docs}/guides/page.mdx`]: [
      front(),
      ok(
        '/kit/',
        '/kit/guides/a/',
        '/kit/guides/a',
        '../a/',
        '../getting-started/',
        '../v12/',
        '/kit/elsewhere/',
        '/kit/team/',
        '/kit/moved/',
      ),
      ok(
        ...[
          '_top',
          'title',
          'setup-1',
          '1-nodejs--deno',
          'the-a_b-call-of-links--more',
          'größe',
          '设置',
          'tada-release-notes',
          'left--right',
        ].map((id) => `../a/#${id}`),
      ),
      broken('a/', './a.md', '../named/', '../draft/', '/kit/gone/', '/kit/only/', '/kit/guides/'),
      dead('../a/#Setup', '../a/#in-html', '/kit/de/guides/a/#gone', '#gone'),
      lacksBase('/guides/a/'),
      '![ok](/kit/img/a.svg)\n\n![ok](../../../assets/near.svg)\n\n![broken](/kit/img/gone.svg)\n\n',
    ].join(''),
  },
};
