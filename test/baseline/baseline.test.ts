import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { Fingerprints } from '../../src/report/fingerprint.js';
import { answer, folder, hreflint, links, linksWithin, site } from '../support/index.js';

test('a nightly job goes red once, for the right reason', async () => {
  const cwd = folder();
  const night = async (routes, ...flags) =>
    hreflint(['crawl', (await site(routes)).origin, '--baseline', 'baseline.json', ...flags], { cwd });
  const footer = (build) =>
    `<script src="/app.${build}.js"></script>${links('ORIGIN/a b', '#top of page', 'www.example.org', `/cart;jsessionid=${build}`)}`;
  const first = { '/': links('/about') + footer('3f9a1c77'), '/about': footer('3f9a1c77') };
  const moved = {
    '/': `\n\n${links('/about', '/news/new')}\n${footer('b20e44d1')}`,
    '/about': footer('b20e44d1'),
    '/news/new': footer('b20e44d1'),
  };

  expect(await night(first)).toMatchObject({ code: 2, stderr: expect.stringContaining('--update-baseline') });
  expect((await hreflint(['crawl', (await site(first)).origin], { cwd })).code).toBe(1);
  expect((await night(first, '--update-baseline')).code).toBe(0);
  const baseline = readFileSync(join(cwd, 'baseline.json'), 'utf8');
  expect(baseline).toContain(
    '\n    { "code": "broken_link", "url": "/app.*.js", "pages": ["/", "/about"] },\n',
  );
  expect(await night(first)).toMatchObject({ code: 0, stdout: expect.stringMatching(/Passed\.\n$/) });
  expect((await night(moved)).code).toBe(0);

  const red = await night({ ...moved, '/about': links('https://example.org/new|fault') + moved['/about'] });
  expect([red.code, red.stdout.match(/^\w+ (?:major|minor) .*/gm)]).toEqual([
    1,
    ['new minor invalid_characters: Character not allowed in a URL'],
  ]);
  expect(red.stdout).toContain('new|fault');
  expect(red.stdout).not.toContain('Passed');
  expect((await night(moved)).code).toBe(0);

  const login = await night({ '*': '<form><input type=password></form>' }, '--update-baseline');
  expect(login.stdout).toMatch(/ 0 fixed/);
  expect(login.stdout).not.toContain('Score');
  expect([login.code, login.stderr]).toEqual([3, expect.stringContaining('the server sent a login form')]);
  expect(readFileSync(join(cwd, 'baseline.json'), 'utf8')).toBe(baseline);
});

test('with an earlier report as the baseline, one fixed and one added is red, and unchecked is not fixed', async () => {
  const report = join(folder(), 'report.json');
  await crawl(
    (await site({ '/': linksWithin('/a', '/b', '#old fault'), '/a': linksWithin('#on a'), '/b': '' })).origin,
    {
      reports: [report],
    },
  );
  const later = await site({ '/': linksWithin('/a', '/b', '#new fault'), '/a': answer(502), '/b': '' });
  const { run, baseline, findings } = await crawl(later.origin, {
    baseline: report,
    retries: 0,
    max_failed_percent: 50,
  });
  expect([run.exit_code, findings[0].baseline]).toEqual([1, 'new']);
  expect(baseline).toMatchObject({
    new: 1,
    known: 0,
    fixed: [{ url: '#old fault' }],
    not_checked: [{ url: '#on a' }],
  });

  const before = readFileSync(report, 'utf8');
  const shrunk = await crawl((await site({ '/': links('/') })).origin, {
    baseline: report,
    reports: [report],
  });
  expect([shrunk.run.untrusted, readFileSync(report, 'utf8')]).toEqual([
    [expect.stringContaining("under half of the baseline's 3")],
    before,
  ]);
});

test('an update from a capped crawl keeps what it did not check', async () => {
  const { origin } = await site({ '/': links('/a'), '/a': linksWithin('#on a') });
  const baseline = join(folder(), 'baseline.json');
  await crawl(origin, { baseline, update_baseline: true });
  await crawl(origin, { baseline, update_baseline: true, max_pages: 1 });
  expect((await crawl(origin, { baseline })).baseline).toMatchObject({ new: 0, known: 1 });
});

test.each([
  ['<<<<<<< HEAD\n{', 'merge conflict'],
  ['{"baseline_version":3}', 'from a newer hreflint'],
  ['{"baseline_version":1,"pages_checked":1,"findings":[{"code":"a"}]}', 'it is damaged: findings.url'],
  ['{"name":"x"}', 'neither a baseline nor a JSON report'],
  ['', 'neither a baseline'],
])('the baseline %j is exit 2, and is not overwritten', async (content, message) => {
  const cwd = folder({ 'a.html': '', 'b.json': content });
  expect(await hreflint(['check', '.', '--baseline', 'b.json', '--update-baseline'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(cwd, 'b.json'), 'utf8')).toBe(content);
});

test.each([
  ['https://www.example.com/assets/index-BvKk3a_Z.js', '/assets/index-*.js'],
  ['https://example.com/a/main.5d41402abc4b2a76.css?v=12', '/a/main.*.css?v=*'],
  ['https://example.com/logo.a1b2c3d4.png', '/logo.*.png'],
  ['https://example.com/IMG_20260101.jpg', '/IMG_20260101.jpg'],
  ['https://example.com/jquery-carousel.js', '/jquery-carousel.js'],
  ['https://example.com/item/5d41402a?id=7&PHPSESSID=abc', '/item/5d41402a?id=7&PHPSESSID=*'],
  ['https://share.example/?u=https%3A%2F%2Fexample.com%2Fa', 'https://share.example/?u=https%3A%2F%2F*%2Fa'],
])('%s is known as %s', (url, steady) => {
  expect(new Fingerprints({ hosts: ['example.com'], subdomains: false }).stable(url)).toBe(steady);
});
