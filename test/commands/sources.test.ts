import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, crawl, type Report } from '../../src/index.js';
import { audited, folder, hreflint, links, occurrences, site, urlsWith } from '../support/index.js';

const markdown = (...urls) => urls.map((url) => `[link](${url})`).join('\n\n');
const faultsIn = ({ findings }) =>
  findings.flatMap(({ code, occurrences }) => occurrences.map(({ url }) => `${code} ${url}`)).sort();
const checkSources = (files, path = 'docs') =>
  check(join(folder({ '.git/HEAD': '', ...files }), path), { source: true });

/** The routes of this generator are not described, so links are looked up as the usual generators do it. */
const REPOSITORY = {
  'next.config.js': '',
  LICENSE: '',
  'README.md': '# Tea\n## Install',
  'docs/routing.md': '# Setup',
  'docs/02-api/01-client.mdx': '# Connect',
  'docs/guide/index.htm': '<p id="part">',
  'docs/examples/a.txt': '',
  'docs/_posts/2026-01-02-news.md': '',
  'docs/img/a.png': '',
  'public/logo.png': '',
  'static/manual.pdf': '',
};

test('under an unknown generator, a link finds its file as the usual ones find it', async () => {
  const report = await checkSources({
    ...REPOSITORY,
    'docs/page.md': markdown(
      ...[
        './routing#setup',
        'routing.md#setup',
        'routing.html',
        'routing/',
        '../routing/#setup',
        'examples',
        'examples/',
        'guide/#part',
      ],
      ...[
        'api/client#connect',
        '_posts/news',
        '../LICENSE',
        '../README.md#install',
        '../#install',
        '/logo.png',
        '/manual.pdf',
      ],
      ...['/routing#setup', '/docs/routing.md', 'img/a.png?raw=true', '<img/a.png>'],
    ),
  });
  expect([faultsIn(report), report.summary.unchecked_until_built]).toEqual([[], undefined]);
});

test('a deleted file and a dead heading are reported, also in files that were not named', async () => {
  const [missing, dead] = [
    [
      './gone',
      'gone.md',
      '../GONE',
      'img/gone.png',
      '/docs/gone.md',
      '../routing.md',
      'img/a',
      '02-api/client.md',
      'Routing.md',
    ],
    ['./routing#gone', '../README.md#gone', 'guide/#gone', '/routing#gone', '#gone'],
  ];
  for (const path of ['docs', 'docs/page.md']) {
    const report = await checkSources({ ...REPOSITORY, 'docs/page.md': markdown(...missing, ...dead) }, path);
    expect([urlsWith(report, 'broken_link'), urlsWith(report, 'broken_fragment')]).toEqual([missing, dead]);
  }
});

test('a suggestion for a source stays relative', async () => {
  const report = await checkSources({ ...REPOSITORY, 'docs/guide/page.md': markdown('../IMG/a.png') });
  expect(occurrences(report, 'broken_link')[0].suggestion!.url).toBe('../img/a.png');
});

test('what only the build can resolve is counted, and is no finding', async () => {
  const report = await checkSources(
    {
      'next.config.js': '',
      'docs/page.md': markdown(
        '/made/by/a/plugin',
        '/logo.png',
        '@site/a.png',
        '../../issues/7',
        '{{ site.baseurl }}/a b',
      ),
      'docs/a.css': '@import "some-package/a.css"; @import "./theme.css"; a { background: url(kit/a.png) }',
      'docs/theme.scss': '',
      'node_modules/kit/a.png': '',
      '_layouts/my_page.html': links(
        '{{ page.url }}',
        '<%= url %>',
        '{% if a %}/a{% endif %}',
        'next.html',
        '#content',
      ),
      'dist/index.html': links('gone.html'),
    },
    '.',
  );
  expect([faultsIn(report), report.summary.unchecked_until_built]).toEqual([[], 11]);
});

test.each([
  ['.vitepress/config.ts', 'a.md', '#_1-node-js'],
  ['.vitepress/config.ts', 'a.md', '#1.Node.js'],
  ['mkdocs.yml', 'a.md', '#1-nodejs_1'],
  ['other.txt', 'a.mdx', '#1-node-js'],
])('beside %s, %s has the heading %s', async (marker, name, fragment) => {
  const page = `# 1. Node.js\n\n# 1. Node.js\n\n${markdown(fragment)}`;
  expect(faultsIn(await checkSources({ [marker]: '', [`docs/${name}`]: page }))).toEqual([]);
  expect(
    faultsIn(
      await checkSources({ 'astro.config.mjs': 'starlight()', [`src/content/docs/${name}`]: page }, '.'),
    ),
  ).toEqual([`broken_fragment ${fragment}`]);
});

test('a link that lacks the base path is a fault, and other links above the base are counted', async () => {
  const cwd = folder({
    'index.html': links('/guide/', '/pricing/', '/', 'https://example.com/guide/', '/docs/guide/'),
    'guide/index.htm': '',
  });
  const { code, report } = await audited(['check', '.', '--base-url', 'https://example.com/docs/'], { cwd });
  expect([code, faultsIn(report), report.summary.unchecked_above_base]).toEqual([
    1,
    ['outside_base_path /guide/'],
    2,
  ]);
  expect(occurrences(report, 'outside_base_path')[0].suggestion!.url).toBe('/docs/guide/');
  const { origin } = await site({ '/docs/': links('/pricing/', '/') });
  expect((await crawl(`${origin}/docs/`)).summary.unchecked_above_base).toBe(2);
});

test('data-hreflint-ignore silences all that an element holds, or the codes that it names', async () => {
  const report = await check(
    folder({
      'index.html': `<span data-hreflint-ignore><b>${links('a b')}</b></span> ${links('c d')}
        <div data-hreflint-ignore="broken_link">${links('e f')}<a data-hreflint-ignore="Invalid_Characters, x" href="g h">x</a></div>`,
    }),
  );
  expect([faultsIn(report), report.summary.ignored]).toEqual([
    ['broken_link c d', 'invalid_characters c d', 'invalid_characters e f'],
    2,
  ]);
});

test.each([
  ['a.md', '<!-- $1 -->'],
  ['a.mdx', '{/* $1 */}'],
])('a comment in %s silences its line, the next block or a range', async (name, comment) => {
  const page = [
    '[a](1|) «hreflint-ignore»\n[a](shown|1)',
    '«hreflint-ignore»\n\n[a](2|)\n[a](3|)',
    '«hreflint-ignore broken_link»\n[a](shown|2)',
    '«hreflint-ignore-start»\n\n[a](4|)\n\n[a](5|)\n\n«hreflint-ignore-end»',
    '`«hreflint-ignore»` [a](shown|3)',
  ].join('\n\n');
  const report = await check(folder({ [name]: page.replace(/«(.*?)»/g, comment) }));
  expect([urlsWith(report, 'invalid_characters'), report.summary.ignored]).toEqual([
    ['shown|1', 'shown|2', 'shown|3'],
    2,
  ]);
});

const HUGO = {
  'hugo.toml': 'baseURL = "https://example.com/"',
  'content/guide/setup.md': '# Node.js / Deno',
};
const uncheckedIn = ({ unchecked_links = [] }: Report) =>
  unchecked_links.map(({ url, cause_code }) => `${cause_code} ${url}`);

test('a link is left unchecked only on evidence that the build makes its target', async () => {
  const dead = [
    '/gone/',
    '/img/a.png',
    '/img/b.png',
    '/guide/a/',
    '/guide/b/',
    '/guid/setup/',
    '/lone/page/',
  ];
  const report = await checkSources(
    {
      ...HUGO,
      '.gitignore': 'content/cli/',
      'content/a.md': markdown(...dead, '/api/one/', '/api/two/', '/cli/run/', '/tags/tea/'),
    },
    '.',
  );
  expect(urlsWith(report, 'broken_link')).toEqual(dead);
  expect(uncheckedIn(report)).toEqual([
    'section_without_source /api/one/',
    'section_without_source /api/two/',
    'made_by_build /cli/run/',
    'made_by_build /tags/tea/',
  ]);
  expect(report.unchecked_links![0]).toMatchObject({ page: '/content/a.md', line: 15, column: 8 });
});

test('a route in a redirect file exists, unless the rule is for every address or for errors', async () => {
  const report = await checkSources(
    {
      ...HUGO,
      'static/_redirects':
        '# Moved\r\n/old /guide/setup/\r\n/v1/* /guide/:splat 301\r\n/retired /404.html 410\r\n/* /index.html 200',
      'netlify.toml': '[[redirects]]\nfrom = "/news/:slug"\nto = "/"',
      'vercel.json': '{ "redirects": [{ "source": "/blog/:path*", "destination": "/" }] }',
      'content/a.md': markdown('/old/', '/v1/a/b/', '/news/a', '/blog/a/b', '/retired', '/older'),
    },
    '.',
  );
  expect([faultsIn(report), uncheckedIn(report)]).toEqual([
    ['broken_link /older', 'broken_link /retired'],
    [],
  ]);
});

test.each([
  ['[languages.en]\n[languages.pt-br]', 'content/b.pt-br.md', '/pt-br/b/'],
  [
    'frontmatter.date = [":filename"]\npermalinks.blog = "/:year/:slug/"',
    'content/blog/2020-01-02-hi.md',
    '/2020/hi/',
  ],
  ['permalinks.section.blog = "/articles/"', 'content/blog/b.md', '/articles/'],
  ['removePathAccents = true\ndisablePathToLower = true', 'content/Café.md', '/Cafe/'],
])('with %j, Hugo publishes %s under %s', async (settings, file, address) => {
  const report = await checkSources(
    { 'hugo.toml': settings, [file]: '', 'content/a.md': markdown(address, '/gone') },
    '.',
  );
  expect([faultsIn(report), uncheckedIn(report)]).toEqual([['broken_link /gone'], []]);
});

test('a link to a draft says that its source is not published', async () => {
  const files = { ...HUGO, 'content/b.md': '---\ndraft: true\n---', 'content/a.md': markdown('/b/', '/c/') };
  expect(occurrences(await checkSources(files, '.'), 'broken_link').map(({ note }) => note)).toEqual([
    'its source exists, but is not published',
    'the built site will have nothing there',
  ]);
});

test('where a site beside the docs computes its routes, links from the root are unchecked', async () => {
  const report = await checkSources({
    'website/docusaurus.config.js':
      "presets: [['classic', { docs: { path: '../docs', lastVersion: newest() } }]]",
    'docs/a.md': markdown('/i.png', 'gone.md'),
  });
  expect([faultsIn(report), uncheckedIn(report)]).toEqual([
    ['broken_link gone.md'],
    ['unknown_routes /i.png'],
  ]);
});

test('a route in another letter case is suggested', async () => {
  const report = await checkSources({ ...HUGO, 'content/a.md': markdown('/Guide/Setup/') }, '.');
  expect(occurrences(report, 'broken_link')[0].suggestion!.url).toBe('/guide/setup/');
});

test('a README links to a page of the site by the ids that GitHub gives it', async () => {
  const report = await checkSources(
    {
      'mkdocs.yml': '',
      'README.md': markdown('docs/a.md#nodejs--deno', 'docs/a.md#nodejs-deno'),
      'docs/a.md': `# Node.js / Deno\n\n${markdown('#nodejs--deno', '#nodejs-deno')}`,
    },
    '.',
  );
  expect(faultsIn(report)).toEqual([
    'broken_fragment #nodejs--deno',
    'broken_fragment docs/a.md#nodejs-deno',
  ]);
});

test('a link in a symbolic link is looked up from the real folder too', async () => {
  const root = folder({ '.git/HEAD': '', 'kit/README.md': markdown('LICENSE', 'gone'), 'kit/LICENSE': '' });
  symlinkSync('kit/README.md', join(root, 'README.md'));
  expect(faultsIn(await check(root))).toEqual(['broken_link gone', 'broken_link gone']);
});

test('a missing file is named as on disk, and quotes nothing about HTTP', async () => {
  const report = await checkSources({ 'docs/a.md': markdown('../std/a.md', '../std/b.md') });
  expect(report.causes![0].title).toContain('nothing was found in “../std/”');
  expect([
    JSON.stringify([report.pages, report.causes]).includes('%2F'),
    report.findings[0].citations,
  ]).toEqual([false, []]);
});

test('ignored folders are left out, and documents that cannot be read are counted', async () => {
  const root = folder({
    '.git/HEAD': '',
    '.gitignore': 'vendor/\n/out',
    'docs/.gitignore': 'tmp*\n!tmp-kept',
    ...Object.fromEntries(
      [
        'vendor/a.md',
        'docs/tmp/a.md',
        'docs/tmp-kept/a.md',
        'docs/out/a.md',
        'out/a.html',
        'a.rst',
        'b.adoc',
        'c.ipynb',
        'vendor/d.rst',
      ].map((name) => [name, '']),
    ),
  });
  const read = async (path, source) =>
    (await check(join(root, path), { source })).pages.map(({ url }) => url);
  expect(await read('.', true)).toEqual(['/docs/out/a.md', '/docs/tmp-kept/a.md']);
  expect(await read('.', false)).toEqual(['/docs/out/a.md', '/docs/tmp-kept/a.md', '/out/a.html']);
  expect(await read('vendor', true)).toEqual(['/a.md']);
  expect((await check(root)).run.hints).toEqual([expect.stringContaining('cannot read 3 files')]);
});

test('Markdown in a built site may link to its pages', async () => {
  const root = folder({
    'llms.md': markdown('/guide/a', 'guide/a#b', '/gone'),
    'guide/a.html': '<p id="b">',
  });
  expect(faultsIn(await check(root))).toEqual(['broken_link /gone']);
});

test('each format gives the number of unchecked links, and --verbose lists them', async () => {
  const cwd = folder({ 'a.md': markdown('{{ a }}', '{{ b }}') });
  const run = (...flags) => hreflint(['check', '.', '--no-report', ...flags], { cwd });
  for (const format of ['text', 'markdown', 'github', 'gitlab', 'junit', 'sarif', 'csv', 'compact']) {
    const { stdout, stderr } = await run('--format', format);
    expect(stdout + stderr, format).toContain('2 links can be checked only in the built site');
  }
  expect((await run('--verbose')).stdout).toContain('a.md:3:8 {{ b }}: it holds template code');
});

test('check takes globs, and the compact format gives one line for each place', async () => {
  const cwd = folder({
    'docs/a.md': markdown('b|c.md', 'deep/c.mdx'),
    'docs/b|c.md': '',
    'docs/deep/c.mdx': markdown('/docs/gone.md'),
    'docs/left-out.html': links('gone'),
  });
  const run = (glob) => hreflint(['check', glob, '--format', 'compact', '--no-report'], { cwd });
  expect((await run('docs/**/*.{md,mdx}')).stdout.split('\n')).toEqual([
    expect.stringMatching(/^docs\/a\.md:1:9: minor invalid_characters .*Use b%7Cc\.md$/),
    expect.stringMatching(/^docs\/deep\/c\.mdx:1:8: major broken_link /),
    '',
  ]);
  expect(await run('*.md')).toMatchObject({ code: 2, stderr: expect.stringContaining('matches *.md') });
});

test('--fix mends a link that only the generator’s dialect shows', async () => {
  const cwd = folder({ 'conf.py': 'myst', 'a.md': '```{note}\n[a](https://example.com/a|b)\n```\n' });
  expect((await hreflint(['check', '.', '--fix', '--no-report'], { cwd })).stderr).toContain('Fixed 1 URL');
});
