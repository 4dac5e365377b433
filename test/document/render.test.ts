import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as always, vi } from 'vitest';
import { isPrivateHost, isPublicAddress } from '../../src/document/load/addresses.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  occurrences,
  outcomes,
  pageAt,
  redirect,
  site,
  start,
  urlsWith,
} from '../support/index.js';
import { testWith } from '../support/programs.js';

const test = testWith('chromium');
/** Browsers keep their profile in the run's own temporary folder, which so shows in their command line. */
const browsersIn = (cwd) => spawnSync('pgrep', ['-f', cwd], { encoding: 'utf8' }).stdout;

const SHELL = '<link rel=icon href="https://x.example/a|b"><div id=app></div><script src="/app.js"></script>';
const APP = {
  '/robots.txt': 'User-agent: *\nDisallow: /private',
  '/': SHELL,
  '/about': SHELL,
  '/moved': '<script>location = "/about"</script>',
  '/links.json': JSON.stringify(['/about', '/moved', '/private', '#a b&amp;c']),
  '/app.js': `fetch('/links.json').then((response) => response.json()).then((urls) => setTimeout(() => {
    app.innerHTML = urls.map((url) => '<a href="' + url + '">link</a>').join('') + '<img src="/a.png"><iframe src="/private"></iframe><p></p>';
    app.lastChild.attachShadow({ mode: 'open' }).innerHTML = '<a href="#in shadow">shadow</a>';
  }, 100));`,
  '/a.png': '',
};

test('an app gives its findings with --render, and a hint without', async () => {
  const served = await site(APP);
  expect((await audited(['crawl', served.origin])).stderr).toContain('pass --render');
  served.requests.length = 0;

  const { report, cwd } = await audited(['crawl', served.origin, '--render'], { isProcess: true });
  expect(outcomes(report)).toMatchObject({
    '/': 'checked',
    '/about': 'checked',
    '/moved': 'checked',
    '/private': 'skipped',
  });
  expect(occurrences(report, 'invalid_characters').slice(0, 3)).toMatchObject([
    { url: 'https://x.example/a|b', found_in: 'served', line: 1, column: 41 },
    { url: '#a b&c', found_in: 'rendered', line: null },
    { url: '#in shadow', found_in: 'rendered' },
  ]);
  const others = served.requests
    .map(({ method, url }) => `${method} ${url}`)
    .filter((request) => !/\.js|\.txt|\.xml/.test(request));
  expect(others.sort()).toEqual([
    'GET /',
    'GET /about',
    'GET /hreflint0probe0x9f3c71e2',
    'GET /moved',
    'HEAD /a.png',
  ]);
  expect(browsersIn(cwd)).toBe('');
});

test('a page cannot reach a private address, nor take the secrets to another host', async () => {
  const [outside, cdn] = [
    await site({ '*': '' }),
    await site({ '/lib.js': 'document.write("<a href=#from|cdn>")', '/hop.js': '' }),
  ];
  const served = await site({
    '/': `<script src="${cdn.origin}/lib.js"></script><script src="/to-cdn"></script><script src="/to-outside"></script>
      <script src="${outside.origin}/a.js"></script><link rel=preconnect href="${outside.origin}"><iframe src="${outside.origin}"></iframe>
      <script>fetch('${outside.origin}/b'); fetch('/data', { method: 'DELETE' }); new WebSocket('ws://127.0.0.1:${outside.port}');
      open('${outside.origin}/c'); new Worker(URL.createObjectURL(new Blob(["fetch('${outside.origin}/d'); new WebSocket('ws://127.0.0.1:${outside.port}')"])));</script>`,
    '/to-cdn': redirect(`${cdn.origin}/hop.js`, 302),
    '/to-outside': redirect(`${outside.origin}/e`, 302),
  });
  const { report } = await audited([
    'crawl',
    served.origin,
    '--render',
    '--header',
    'X-Key: k',
    '--host',
    `127.0.0.1:${cdn.port}`,
  ]);
  expect(occurrences(report, 'invalid_characters')).toMatchObject([{ url: '#from|cdn' }]);
  expect(outside.requests).toEqual([]);
  expect(cdn.requests.filter(({ url, method }) => url === '/hop.js' && method === 'GET')).toHaveLength(1);
  expect(cdn.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);
  expect(served.requests.filter(({ headers, method }) => !headers['x-key'] || method === 'DELETE')).toEqual(
    [],
  );
});

test('a page that hangs is one failed page', async () => {
  const { origin } = await site({
    '/': links('/hang', '/ok'),
    '/hang': '<script>for (;;);</script>',
    '/ok': '',
  });
  const { report, cwd } = await audited(['crawl', origin, '--render', '--timeout', '8'], { isProcess: true });
  expect([outcomes(report)['/ok'], pageAt(report, '/hang').cause]).toEqual([
    'checked',
    'it hung in the browser for 8 s (--timeout)',
  ]);
  expect(browsersIn(cwd)).toBe('');
});

test('a browser that dies costs one page, and a killed crawl leaves none behind', async () => {
  const cwd = folder();
  const served = await site({
    '/': links('/a', '/b'),
    '/a': '<script src="/crash"></script>',
    '/crash': (_request, response) => {
      // The browser itself is the crawl's only child.
      process.kill(Number(spawnSync('pgrep', ['-P', String(crawling.child.pid)]).stdout), 'SIGKILL');
      response.end();
    },
    '/b': '',
  });
  const crawling = start(['crawl', served.origin, '--render', '--concurrency', '1', '--format', 'json'], {
    cwd,
  });
  expect(outcomes(JSON.parse((await crawling.done).stdout))).toMatchObject({
    '/a': 'failed',
    '/b': 'checked',
  });

  const stalled = await site({ '/': '<script src="/never"></script>', '/never': () => {} });
  const { child } = start(['crawl', stalled.origin, '--render'], { cwd });
  await vi.waitUntil(() => stalled.paths().includes('/never'), 30_000);
  expect(browsersIn(cwd)).not.toBe('');
  child.kill('SIGKILL');
  await vi.waitUntil(() => browsersIn(cwd) === '', 20_000);
});

always('without a browser, the message says what to install', async () => {
  const { origin } = await site({});
  expect(await hreflint(['crawl', origin, '--render'], { env: { PATH: '' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('apt install chromium'),
  });
});

always(
  'private, link-local and mapped addresses are told from public ones, without any request',
  async () => {
    expect(
      ['10.1.2.3', '169.254.0.1', '100.64.0.1', '::ffff:192.168.0.1', 'fd00::1', '0.0.0.0'].filter(
        isPublicAddress,
      ),
    ).toEqual([]);
    expect(
      await Promise.all(['[::1]', 'a.localhost', '172.16.0.1', '93.184.216.34'].map(isPrivateHost)),
    ).toEqual([true, true, true, false]);
  },
);

const adding = (expression) => `document.body.innerHTML += '<a href="' + ${expression} + '">link</a>'`;

test('a redirected POST keeps its body, a redirected module finds its imports, and scripts are fetched once', async () => {
  const page =
    '<body><script type=module src="/latest/app.js"></script><script type=module src="/latest/lazy.js"></script><a href=/second>next</a>';
  const served = await site({
    '/': page,
    '/second': page,
    '/latest/app.js': redirect('/v2/app.js', 302),
    '/latest/lazy.js': redirect('/v2/lazy.js', 302),
    '/v2/app.js': `import { path } from './part.js';
      const echo = await (await fetch('/api', { method: 'POST', body: '#posted' })).text();
      ${adding('path')}; ${adding('echo')};`,
    '/v2/lazy.js': `import('./part.js').then(({ path }) => { ${adding("path + '-lazy'")} })`,
    '/v2/part.js': `export const path = '#imported'`,
    '/api': redirect('/api/', 307),
    '/api/': (request, response) => void request.pipe(response),
  });
  const { report } = await audited(['crawl', served.origin, '--render']);
  expect([...new Set(occurrences(report, 'broken_fragment').map(({ url }) => url))].sort()).toEqual([
    '#imported',
    '#imported-lazy',
    '#posted',
  ]);
  expect(
    served
      .paths()
      .filter((path) => /part|api\//.test(path))
      .sort(),
  ).toEqual(['/api/', '/api/', '/v2/part.js']);
});

test('a browser that cannot start gives way to the next, or has its cause named', async () => {
  const bin = folder({ 'google-chrome': '#!/bin/sh\necho "FATAL: No usable sandbox!" >&2; exit 1' });
  chmodSync(join(bin, 'google-chrome'), 0o755);
  const { origin } = await site({ '/': links('/') });
  const run = (...flags) =>
    hreflint(['crawl', origin, '--render', ...flags], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect((await run()).code).toBe(0);
  expect((await run('--browser-path', join(bin, 'google-chrome'))).stderr).toContain(
    'cannot use its sandbox',
  );
});

test('a page whose data call fails has nothing fixed', async () => {
  const routes = {
    '/': `${links('/')}<script>fetch('/data').then((r) => r.json()).then((url) => document.body.insertAdjacentHTML('beforeend', '<a href="' + url + '">a</a>'))</script>`,
    '/data': answer(200, {}, '"https://x.example/a|b"'),
  };
  const { origin } = await site(routes);
  const run = (...flags) => audited(['crawl', origin, '--render', '--baseline', 'b.json', ...flags], { cwd });
  const cwd = folder();
  expect((await run('--update-baseline')).report.summary.by_code).toEqual({ invalid_characters: 1 });
  routes['/data'] = answer(500);
  expect((await run()).report.baseline).toMatchObject({
    fixed: [],
    not_checked: [{ code: 'invalid_characters' }],
  });
});

test("a page's scripts get their data, and press no button", async () => {
  const served = await site({
    '/': `<script src="/app.js?token=1"></script><script>
      const post = (url, body, headers) => fetch(url, { method: 'POST', body, headers });
      fetch('/a?action=delete'); fetch('/hop'); post('/b', 'nonce=1'); post('/c', '{"op":"delete"}');
      post('/d', '', { 'X-CSRF-Token': '1' }); post('/e', '{"query":"mutation { a }"}'); post('/data', '{"query":"{ a }"}');
      const form = new FormData(); form.set('_token', '1'); post('/f', form); navigator.sendBeacon('/g', '');
      setTimeout(() => (location = '/logout'), 200);</script>`,
    '/hop': redirect('/h?token=1', 302),
  });
  const { report } = await audited(['crawl', served.origin, '--render']);
  expect([
    ...new Set(
      served
        .paths()
        .filter((path) => path !== '/robots.txt')
        .sort(),
    ),
  ]).toEqual(['/', '/app.js?token=1', '/data', '/hop', '/sitemap.xml']);
  expect(report.summary.pages_skipped).toBe(8);
});

test('an id that a script makes counts', async () => {
  const { origin } = await site({
    '/': links('/app#made', '/app#gone'),
    '/app': '<div id=root></div><script>root.innerHTML = "<h1 id=ma" + "de>"</script>',
  });
  expect(urlsWith((await audited(['crawl', origin, '--render'])).report, 'broken_fragment')).toEqual([
    '/app#gone',
  ]);
});

const addsLink = "document.body.insertAdjacentHTML('beforeend', '<a id=late href=/late>late</a>')";

test('a page that works for 3 s in slices of 5 ms is read only afterwards', async () => {
  const work = `const end = Date.now() + 3000;
    (function slice() { for (const stop = Date.now() + 5; Date.now() < stop;); if (Date.now() < end) setTimeout(slice); else ${addsLink}; })()`;
  const { origin } = await site({ '/': `${links('/')}<script>${work}</script>`, '/late': '' });
  expect(outcomes((await audited(['crawl', origin, '--render'])).report)).toHaveProperty('/late');
});

test('render_wait_for waits for a selector, and a page that never has it is unchecked for fragments', async () => {
  const { origin } = await site({
    '/': `${links('/late#nowhere')}<script>setTimeout(() => ${addsLink}, 1500)</script>`,
    '/late': links('/#late'),
  });
  const cwd = folder({ 'crawler.config.yaml': "render_wait_for: '#late'\nrender_wait: 4" });
  const { report } = await audited(['crawl', origin, '--render'], { cwd });
  expect([report.findings, pageAt(report, '/').cause_code, pageAt(report, '/late').cause_code]).toEqual([
    [],
    undefined,
    'not_settled',
  ]);
});
