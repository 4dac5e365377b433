import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { audited, folder, links, occurrences, site, urlsWith } from '../support/index.js';

const markdown = (...urls) => urls.map((url) => `[link](${url})`).join('\n\n');
const faultsIn = ({ findings }) =>
  findings.flatMap(({ code, occurrences }) => occurrences.map(({ url }) => `${code} ${url}`)).sort();
const checkSources = (files, path = 'docs') =>
  check(join(folder({ '.git/HEAD': '', ...files }), path), { source: true });

const REPOSITORY = {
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

test('a link finds its file as GitHub and the generators find it', async () => {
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
  expect([faultsIn(report), report.summary.unchecked_until_built]).toEqual([[], 10]);
});

test.each([
  ['.vitepress/config.ts', 'a.md', '#_1-node-js'],
  ['mkdocs.yml', 'a.md', '#1-nodejs_1'],
  ['other.txt', 'a.mdx', '#1-node-js'],
])('beside %s, %s has the heading %s', async (marker, name, fragment) => {
  const page = `# 1. Node.js\n\n# 1. Node.js\n\n${markdown(fragment)}`;
  expect(faultsIn(await checkSources({ [marker]: '', [`docs/${name}`]: page }))).toEqual([]);
  expect(faultsIn(await checkSources({ 'astro.config.mjs': '', [`docs/${name}`]: page }))).toEqual([
    `broken_fragment ${fragment}`,
  ]);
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
    1,
  ]);
});
