import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audited, folder, hreflint, links, site } from '../support/index.js';

const FOOTER = '<footer><a href="/imprint/">Imprint</a></footer>';
const PROJECT = {
  'layouts/base.html': `<link rel="stylesheet" href="{{ "css/gone.css" | relURL }}">\n${FOOTER}`,
  'content/posts/2026-01-02-tea.md':
    '[a](/gone/) [b](/imprint/)\n![c](</grün tee.png>) [d](./coffee.md#gone)\n[e](/s?a=1&b=2|3 "Title") [f](/gone/)',
  'content/posts/coffee.md': 'It is undefined.\n\n[a]: /gone/',
  'public/index.html': `<link rel="stylesheet" href="/css/gone.css">${links('/gone/', 'undefined')}${FOOTER}`,
  'public/posts/coffee/index.html': links('/gone/') + FOOTER,
  'public/posts/tea/index.html':
    links('/gone/', '/imprint/', '/gr%C3%BCn%20tee.png', '../coffee/#gone', '/s?a=1&amp;b=2|3', '/gone/') +
    FOOTER,
};

function placesOn({ findings }, page, code = 'broken_link') {
  const { occurrences } = findings.find((finding) => finding.page.endsWith(page) && finding.code === code);
  return occurrences.map(({ written_in: at }) => at && `${at.file}:${at.line}:${at.column}`);
}

test('each faulty link is found where it is written, as a generator has changed it', async () => {
  const { report } = await audited(['check', 'public', '--locate-in', '.'], { cwd: folder(PROJECT) });
  const tea = 'content/posts/2026-01-02-tea.md';
  expect(placesOn(report, '/tea/index.html')).toEqual([
    `${tea}:1:5`,
    `${tea}:1:17`,
    `${tea}:2:7`,
    `${tea}:3:5`,
    `${tea}:3:31`,
    'layouts/base.html:2:18',
  ]);
  expect(placesOn(report, '/tea/index.html', 'broken_fragment')).toEqual([`${tea}:2:27`]);
  expect(placesOn(report, '/tea/index.html', 'invalid_characters')).toEqual([`${tea}:3:15`]);
  expect(placesOn(report, '/coffee/index.html')).toEqual([
    'content/posts/coffee.md:3:6',
    'layouts/base.html:2:18',
  ]);
});

test('a place that is not certain is left out, and counted', async () => {
  const { report } = await audited(['check', 'public', '--locate-in', '.'], { cwd: folder(PROJECT) });
  expect(placesOn(report, '/index.html')).toEqual([
    'layouts/base.html:1:34',
    undefined,
    undefined,
    'layouts/base.html:2:18',
  ]);
  expect(report.run.hints).toEqual([expect.stringContaining('For 2 URLs, no single place')]);
});

test('the terminal, annotations, SARIF and GitLab point at the source once, for a crawl too', async () => {
  const { origin } = await site({ '/': links('/a') + FOOTER, '/a': FOOTER });
  const cwd = folder(PROJECT);
  await hreflint(['crawl', origin, '--locate-in', '.'], { cwd });
  const as = async (format) =>
    (await hreflint(['report', join('reports', 'report.json'), '--format', format], { cwd })).stdout;
  expect(await as('text')).toContain('layouts/base.html:2:18, and on 1 more page');
  expect((await as('github')).match(/^::.*?,title/gm)).toEqual([
    '::error file=layouts/base.html,line=2,col=18,title',
  ]);
  expect(JSON.parse(await as('sarif')).runs[0].results).toMatchObject([
    {
      locations: [
        { physicalLocation: { artifactLocation: { uri: 'layouts/base.html' }, region: { startLine: 2 } } },
      ],
    },
  ]);
  expect(JSON.parse(await as('gitlab'))).toMatchObject([{ location: { path: 'layouts/base.html' } }]);
  expect(await as('html')).toContain('Written in <code>layouts/base.html:2:18');
});

test('a folder that does not exist is refused before the crawl', async () => {
  const served = await site({ '/': '' });
  const { code, stderr } = await hreflint(['crawl', served.origin, '--locate-in', 'scr']);
  expect([code, stderr, served.requests]).toEqual([
    2,
    expect.stringContaining('--locate-in: there is no folder scr'),
    [],
  ]);
});
