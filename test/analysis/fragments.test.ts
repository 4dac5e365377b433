import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { answer, folder, links, occurrences, redirect, site, urlsWith } from '../support/index.js';

const TARGET = `<h1 id=a>A</h1><p id="grün"><p id="a:b"><p id="100%"><p id="a&amp;b"><p id="x%20y"><a name=old></a>
  <input name=field><svg><g id=shape /></svg><template><p id=hidden></template><!-- <p id=comment> -->`;
const ALIVE = [
  '#',
  '#top',
  '#TOP',
  '#a',
  '#gr%C3%BCn',
  '#grün',
  '#a%3Ab',
  '#100%',
  '#a&amp;b',
  '#x%20y',
  '#old',
  '#shape',
];
const UNCHECKED = ['#a:~:text=word', '#:~:text=word', '#/route', '#!route', '#key=value'];
const DEAD = ['#A', '#field', '#hidden', '#comment', '#%E0%A4%A', '#gone:~:text=word'];
const ALL = [...ALIVE, ...UNCHECKED, ...DEAD];
const PAGES = {
  'index.html': links(...ALL.map((fragment) => `b.html${fragment}`)),
  'b.html': TARGET + links(...ALL),
};
const EXPECTED = [...DEAD, ...DEAD.map((fragment) => `b.html${fragment}`)].sort();

const deadIn = (report) => urlsWith(report, 'broken_fragment').sort();

test.each([1, 2])('a fragment must name an id, on its own page or another (%i threads)', async (threads) => {
  const served = await site({ '/': PAGES['index.html'], '/b.html': PAGES['b.html'] });
  expect(deadIn(await crawl(served.origin, { threads }))).toEqual(EXPECTED);
  expect(served.paths().sort()).toEqual(['/', '/b.html', '/robots.txt', '/sitemap.xml']);
  expect(deadIn(await check(folder(PAGES), { threads }))).toEqual(EXPECTED);
});

test('a fragment is looked for where redirects end, unless one of them has its own', async () => {
  const { origin } = await site({
    '/': links('/old#a', '/old#gone', '/faq', '/faq#gone', '/lost#a'),
    '/old': redirect('/new'),
    '/faq': redirect('/new#a'),
    '/lost': redirect('/new#gone'),
    '/new': TARGET,
  });
  const report = await crawl(origin);
  expect(deadIn(report)).toEqual(['/lost#a', '/old#gone']);
  expect(occurrences(report, 'redirected_link').map(({ suggestion }) => suggestion!.url)).toEqual([
    ...['/new#a', '/new#gone', '/new#a', '/new#a', '/new#gone'],
  ]);
});

test('where the ids are unknown, nothing is called broken', async () => {
  const handles = ['role=button', 'onclick="open()"', 'data-bs-toggle=tab', 'data-toggle'].map(
    (mark) => `<a href="#menu" ${mark}>x</a>`,
  );
  const served = await site({
    '/':
      links('/a.pdf#page=5', '/a.pdf#x', '/app#x', '/stub#x', '/fails#x', '/private#x', '/gone#x') +
      handles.join('') +
      '<svg><use href="#icon"/></svg>',
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/a.pdf': 'PDF',
    '/app': '<div id=root></div><script src=/a.js></script>',
    '/stub': '<meta http-equiv=refresh content="0; url=/">',
    '/fails': answer(403),
  });
  expect(deadIn(await crawl(served.origin))).toEqual([]);
  expect(served.requests.filter(({ url }) => url === '/a.pdf').map(({ method }) => method)).toEqual(['HEAD']);
});

test('a near id is suggested, and the rest of the link stays', async () => {
  const report = await check(
    folder({ 'a.html': links('./b#Grun', 'b.html#shap:~:text=x'), 'b.html': TARGET }),
  );
  expect(
    occurrences(report, 'broken_fragment').map(({ url, span, suggestion }) => [
      url.slice(...span!),
      suggestion,
    ]),
  ).toEqual([
    ['#Grun', { url: './b#gr%C3%BCn', safety: 'review' }],
    ['#shap:~:text=x', { url: 'b.html#shape:~:text=x', safety: 'review' }],
  ]);
});

test('a fragment alone leads to the base', async () => {
  const report = await check(
    folder({ 'a.html': `<base href=b.html><p id=own>${links('#a', '#own')}`, 'b.html': TARGET }),
  );
  expect(deadIn(report)).toEqual(['#own']);
});

test("in Markdown, the ids are GitHub's slugs of the headings, and those that the author gave", async () => {
  const guide =
    '# Tea & `milk`\n## Größe\n## Same\n## Same\nSetext [link](x)\n---\n## Own {#mine}\n<a name="inline"></a>\n\n    # code';
  const alive = [
    'tea--milk',
    'gr%C3%B6%C3%9Fe',
    'same',
    'same-1',
    'setext-link',
    'mine',
    'inline',
    'Same',
    'user-content-same',
    'L3',
  ];
  const report = await check(
    folder({
      'guide/README.md': `${guide}\n\n[a](#same) [b](#nope)`,
      'site/index.html': '<p id=a>',
      'a.md':
        [...alive, 'same-2', 'code'].map((id) => `[x](guide/#${id})`).join('\n') +
        '[x](site/#a) [x](site/#b) [x](gone.md#a)',
    }),
  );
  expect([deadIn(report), urlsWith(report, 'broken_link')]).toEqual([
    ['#nope', 'guide/#code', 'guide/#same-2', 'site/#b'],
    ['gone.md#a', 'x'],
  ]);
});
