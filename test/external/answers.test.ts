import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  occurrences,
  redirect,
  routed,
  server,
  site,
  urlsWith,
} from '../support/index.js';
import { causesIn, checkedWith } from '../support/other-sites.js';

const OK = answer(200, {}, 'A page');
const at = (path) => `http://other.example/${path}`;

test('a URL is fine, moved, broken or unverified, and only a broken one is a fault', async () => {
  const statuses = [401, 403, 500, 503, 999];
  const routes = {
    [at('fine')]: OK,
    [at('moved')]: redirect('/fine'),
    [at('latest')]: redirect('/fine', 302),
    [at('gone')]: answer(410),
    [at('to-nothing')]: redirect('http://third.example/nothing'),
    [at('loop')]: redirect('/loop'),
    [at('challenge')]: answer(200, {}, '<script>cf_chl_opt</script>'),
    [at('disguised')]: answer(404, { 'cf-mitigated': 'challenge' }),
    ...Object.fromEntries(statuses.map((status) => [at(status), answer(status)])),
  };
  const { code, report, causes, proxy } = await checkedWith(
    [...Object.keys(routes), at('moved#part')],
    routes,
  );
  expect(urlsWith(report, 'broken_external_link')).toEqual([at('gone'), at('to-nothing')]);
  expect(occurrences(report, 'redirected_external_link').map(({ suggestion }) => suggestion.url)).toEqual([
    at('fine'),
    at('fine#part'),
  ]);
  expect(causes).toEqual({
    [at('loop')]: 'endless_redirects',
    [at('challenge')]: 'challenge',
    [at('disguised')]: 'challenge',
    ...Object.fromEntries(statuses.map((status) => [at(status), 'error_status'])),
  });
  expect([code, report.summary.external]).toEqual([
    1,
    { fine: 2, moved: 1, broken: 2, unverified: 8, skipped: 0 },
  ]);
  expect(proxy.paths().toSorted()).toEqual([...Object.keys(routes), 'http://third.example/nothing'].sort());
  expect(
    proxy.requests.every(({ method, headers }) => method === 'GET' && headers.accept!.includes('text/html')),
  ).toBe(true);
});

test('without --external nothing is requested, and what is unverified is listed and fails nothing', async () => {
  const other = await site({ '/members': answer(403) });
  const own = await site({ '/': links(`${other.origin}/members`) });
  expect((await crawl(own.origin)).summary.external).toBeUndefined();
  expect(other.requests).toEqual([]);
  const { code, stdout, cwd } = await hreflint(['crawl', own.origin, '--external', '--fail-on', 'major']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/Unverified.*\n.*members: the server answered 403[^]*1 unverified/),
  ]);
  expect(readFileSync(join(cwd, 'reports/report.html'), 'utf8')).toContain('They may work for a visitor');
});

test('one URL with ten fragments on many pages, Markdown among them, is one request', async () => {
  const urls = Array.from({ length: 10 }, (_, index) => at(`page#${index}`));
  const pages = Object.fromEntries(urls.map((_, index) => [`site/${index}.html`, links(...urls)]));
  const { code, proxy } = await checkedWith(
    { ...pages, 'site/a.md': `[a](${at('page#x')}) [b](${at('md')})` },
    { '*': OK },
  );
  expect([code, proxy.paths().sort()]).toEqual([0, [at('md'), at('page')]]);
});

test('guards and ignores hold at every hop', async () => {
  const inside = await site({ '*': OK });
  const refused = {
    [`${inside.origin}/admin`]: 'private_address',
    'http://10.0.0.1/': 'private_address',
    [at('?action=delete')]: 'may_act',
    'http://ignored.example/': undefined,
    'http://excluded.example/': undefined,
    'http://www.example.com/': undefined,
  };
  const hops = Object.keys(refused).map((url, index) => [
    at(index),
    redirect(`${url}${url.includes('?') ? '&' : '?'}hop`),
  ]);
  const { report, causes, proxy } = await checkedWith(
    {
      'site/index.html': `${links(...Object.keys(refused), ...hops.map(([url]) => url))}<a href="${at('button')}" data-method="post">x</a>`,
      'crawler.config.yaml':
        'ignore: [{ url: ["http://ignored.example/**"] }]\nexclude: ["http://excluded.example/**", "/0"]',
    },
    Object.fromEntries(hops),
  );
  expect([proxy.paths().sort(), inside.requests]).toEqual([hops.map(([url]) => url), []]);
  for (const [index, [url, cause]] of Object.entries(refused).entries())
    expect([causes[url], causes[at(index)]]).toEqual([cause, cause]);
  expect([causes[at('button')], report.summary.external!.skipped]).toEqual(['may_act', 6]);
});

test('no secret and no cookie goes along, and other sites come after the own', async () => {
  const other = await site({ '/set': answer(302, { 'set-cookie': 'a=b', location: '/next' }), '*': OK });
  const own = await site({
    '/': answer(
      200,
      { 'set-cookie': 'own=1' },
      links(`${other.origin}/set`, `${other.origin}/?key=preview-key-4711`, '/last'),
    ),
    '/last': 'end',
  });
  const report = await crawl(own.origin, {
    external: true,
    basic_auth: 'a:b',
    headers: { 'X-Key': 'preview-key-4711' },
  });
  expect(other.paths()).toEqual(['/set', '/next']);
  expect(other.requests.flatMap(({ headers }) => Object.keys(headers)).join()).not.toMatch(
    /cookie|auth|key|referer/,
  );
  expect(Object.values(causesIn(report))).toEqual(['holds_secret']);
  expect(other.requests[0].at).toBeGreaterThan(own.requests.at(-1)!.at);
});

test('a silent host holds up no other, gets three requests at a time, and is given up', async () => {
  const silent = await server(() => {});
  const quick = await site({ '/hop': redirect('/end'), '*': OK });
  const own = await site({
    '/': links(
      ...Array.from({ length: 20 }, (_, index) => `${silent.origin}/${index}`),
      `${quick.origin}/hop`,
    ),
  });
  const report = await crawl(own.origin, { external: true, timeout: 1 });
  expect(quick.requests[1].at).toBeLessThan(silent.requests[3]?.at ?? Infinity);
  expect(silent.requests.length).toBeLessThanOrEqual(5);
  expect(report.summary.external).toMatchObject({ moved: 1, unverified: 20 });
});

test('a 429 is waited out if the wait is short, and is otherwise unverified at once', async () => {
  let tries = 0;
  const { causes, proxy } = await checkedWith([at('soon'), 'http://busy.example/a'], {
    [at('soon')]: (request, response) => (tries++ === 0 ? answer(429) : OK)(request, response),
    '*': answer(429, { 'retry-after': '7200' }),
  });
  expect([causes, proxy.requests.length]).toEqual([{ 'http://busy.example/a': 'error_status' }, 3]);
});

test('only the start of a page is read', async () => {
  const { report } = await checkedWith([at('endless')], {
    '*': (_request, response) =>
      void response.writeHead(200, { 'content-type': 'text/html' }).write('x'.repeat(20_000)),
  });
  expect(report.summary.external!.fine).toBe(1);
});

test('when no host answers, the run is not trusted', async () => {
  const { code, stderr } = await checkedWith([at(''), 'http://third.example/'], { '*': answer(502) });
  expect([code, stderr]).toEqual([3, expect.stringContaining('None of 2 other hosts answered')]);
});

test('the cache keeps successes for seven days, and nothing else', async () => {
  const routes = { [at('fine')]: OK, [at('moved')]: redirect('/fine'), [at('astray')]: redirect('/gone') };
  const run = (cwd?) => checkedWith(Object.keys(routes), routes, ['--external-cache', 'cache.json'], cwd);
  const { cwd, report } = await run();
  const again = await run(cwd);
  expect([again.proxy.paths(), again.report.findings]).toEqual([[at('astray'), at('gone')], report.findings]);
  const file = join(cwd, 'cache.json');
  const eightDaysAgo = new Date(Date.now() - 8 * 86_400_000).toISOString();
  writeFileSync(file, readFileSync(file, 'utf8').replace(/"at":"[^"]+"/g, `"at":"${eightDaysAgo}"`));
  expect((await run(cwd)).proxy.requests).toHaveLength(4);
});

test('a cached URL shows whether the hosts that are left are silent, or the network is', async () => {
  const urls = [at(''), 'http://a.example/', 'http://b.example/'];
  const run = (first, cwd?) =>
    checkedWith(urls, { [at('')]: first, '*': answer(502) }, ['--external-cache', 'cache.json'], cwd);
  const { cwd } = await run(OK);
  expect([(await run(OK, cwd)).code, (await run(answer(502), cwd)).code]).toEqual([0, 3]);
});

test('a file that is no cache is refused before the crawl, and kept', async () => {
  const own = await site({ '/': 'x' });
  const cwd = folder({ 'package.json': '{"name":"mine"}' });
  const { code, stderr } = await hreflint(
    ['crawl', own.origin, '--external', '--external-cache', 'package.json'],
    { cwd },
  );
  expect([code, own.requests, readFileSync(join(cwd, 'package.json'), 'utf8')]).toEqual([
    2,
    [],
    '{"name":"mine"}',
  ]);
  expect(stderr).toContain('another kind of file');
});

test('a known broken link is fixed only once it has been seen to work', async () => {
  const run = (listener, args, cwd?) =>
    checkedWith([at('page')], { '*': listener }, ['--baseline', 'known.json', ...args], cwd);
  const { cwd } = await run(answer(404), ['--update-baseline']);
  const offline = await audited(['check', 'site', '--baseline', 'known.json'], { cwd });
  for (const { report } of [await run(answer(403), [], cwd), offline])
    expect([report.baseline!.fixed.length, report.baseline!.not_checked.length]).toEqual([0, 1]);
  expect((await run(OK, [], cwd)).report.baseline!.fixed).toHaveLength(1);
});

test('an interrupted crawl goes on with the other sites that are left', async () => {
  const abort = new AbortController();
  const other = await server(
    routed({
      '/first': redirect('/second', 302),
      '/second': (request, response) => (abort.signal.aborted ? OK(request, response) : abort.abort()),
    }),
  );
  const own = await site({ '/': links(`${other.origin}/first`) });
  const options = { external: true, state: join(folder(), 'crawl.db') };
  expect(Object.values(causesIn(await crawl(own.origin, { ...options, signal: abort.signal })))).toEqual([
    'not_reached',
  ]);
  expect((await crawl(own.origin, options)).summary.external!.fine).toBe(1);
  expect(other.paths()).toEqual(['/first', '/second', '/second']);
});
