import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { defineRule, review, testRule } from '../../src/rule.js';
import {
  folder,
  hreflint,
  links,
  occurrences,
  pathOf,
  redirect,
  site,
  urlsWith,
  answer,
} from '../support/index.js';

function ruleWith(hooks, code = 'own_code', id = 'own-rule', examples = {}) {
  const definition = {
    title: 'Own',
    reason: '{urls}',
    why: 'Because.',
    citations: [],
    bad: [],
    good: [],
    ...examples,
  };
  return defineRule({
    id,
    title: 'Own',
    class: 'Heuristic',
    severity: 'minor',
    appliesTo: 'Us',
    fix: 'Mend it.',
    codes: { [code]: definition },
    ...hooks,
  });
}

test('rules_version leaves out the later codes, which the config may still name', async () => {
  const root = folder({ 'a.html': links('#gone') });
  const pinned = await check(root, { rules_version: '0.1', severity: { broken_fragment: 'major' } });
  expect([pinned.findings, 'broken_fragment' in pinned.codes]).toEqual([[], false]);
  expect(urlsWith(await check(root), 'broken_fragment')).toEqual(['#gone']);
});

test('what later checks find fails nothing until the baseline is updated', async () => {
  const page = links('#gone', '#lost');
  const cwd = folder({ 'a.html': page, 'b.json': '{"baseline_version":1,"pages_checked":1,"findings":[]}' });
  const run = (...flags) =>
    hreflint(['check', '.', '--baseline', 'b.json', '--no-report', ...flags], { cwd });
  const first = await run();
  expect([first.code, first.stdout]).toEqual([0, expect.stringContaining('new check minor broken_fragment')]);
  expect(first.stdout).toContain('0 new, 0 known, 0 fixed; 2 from new checks');
  expect((await run('--format', 'junit')).stdout).toContain('failures="0"');
  expect((await run('--format', 'github')).stdout).not.toMatch(/::error|::warning/);

  await run('--update-baseline');
  expect(JSON.parse(readFileSync(join(cwd, 'b.json'), 'utf8')).codes).toContain('broken_fragment');
  expect((await run()).code).toBe(0);
  writeFileSync(join(cwd, 'a.html'), page + links('#also-gone'));
  expect((await run()).code).toBe(1);
});

test('a report as a baseline knows the codes that ran', async () => {
  const root = folder({ 'a.html': '' });
  const [pinned, whole] = [join(root, 'pinned.json'), join(root, 'whole.json')];
  await check(root, { rules_version: '0.1', reports: [pinned] });
  await check(root, { reports: [whole] });
  writeFileSync(join(root, 'a.html'), links('#gone'));
  expect((await check(root, { baseline: pinned })).run.exit_code).toBe(0);
  expect((await check(root, { baseline: whole })).run.exit_code).toBe(1);
});

test.each([
  ['broken_fragment', 'own-rule'],
  ['own_code', 'broken-fragment'],
])('a plugin keeps the code %s and the id %s', async (code, id) => {
  const plugin = ruleWith({ checkLink: ({ url }) => (url === '#own' ? { code } : undefined) }, code, id);
  const report = await check(folder({ 'a.html': links('#own', '#gone') }), { plugins: [plugin] });
  expect(report.findings).toMatchObject([{ rule: id, code, n: 1 }]);
});

test('a rule sees plain URLs unless it opts out, and its examples hold it to that', async () => {
  const checkLink = ({ path }) => (path.endsWith('.asp') ? { code: 'own_code' } : undefined);
  const examples = { bad: [{ url: '/a.asp', fix: null }], good: ['/a'] };
  const report = await check(folder({ 'a.html': links('/a.asp#b', 'Undefined') }), {
    plugins: [ruleWith({ checkLink })],
  });
  expect([urlsWith(report, 'own_code'), urlsWith(report, 'unrendered_placeholder')]).toEqual([
    ['/a.asp#b'],
    ['Undefined'],
  ]);
  expect(() =>
    testRule(ruleWith({ checkLink, skipsPlainUrls: true }, 'own_code', 'own-rule', examples)),
  ).toThrow('is a plain URL');
});

test('checkDestination runs once per URL with its facts, and checkTarget only on links to troubled ones', async () => {
  const { origin } = await site({
    '/': links('/a#x', '/b', '/old', '/gone', '#y') + '<img src=/a>',
    '/a': answer(200, { 'x-robots-tag': 'otherbot: nofollow, googlebot: noindex' }, `<p id=x>${links('/b')}`),
    '/b': `<link rel=canonical href=/a><meta name=robots content="max-image-preview: none">${links('/a', '/old')}`,
    '/old': redirect('/a'),
  });
  const [seen, targets] = [[], []];
  const plugin = ruleWith({
    roles: ['navigation'],
    checkTarget: ({ url }) => void targets.push(url),
    checkDestination({ url, document, namedAs, fragments }) {
      seen.push([pathOf(url), document?.depth, document?.ids, namedAs, fragments]);
      return document?.noindex ? { code: 'own_code', fix: review(`${origin}/b`) } : undefined;
    },
  });
  const report = await crawl(origin, { plugins: [plugin], find_sitemaps: false });
  expect(seen).toEqual([
    ['/', 0, [], [], ['y']],
    ['/a', 1, ['x'], ['canonical'], ['x']],
    ['/b', 1, [], [], []],
    ['/gone', undefined, undefined, [], []],
    ['/old', 1, ['x'], [], []],
  ]);
  expect(targets).toEqual(['/old', '/gone', '/old']);
  expect(occurrences(report, 'own_code').map(({ url, suggestion }) => `${url} ${suggestion!.url}`)).toEqual([
    '/a#x /b#x',
    '/old /b',
    '/a /b',
    '/old /b',
  ]);
});

test('a rule that throws on a destination fails the pages that link to it', async () => {
  const plugin = ruleWith({ checkDestination: ({ missing }) => void (missing && JSON.parse('{')) });
  const { pages, run } = await check(folder({ 'a.html': links('/gone'), 'b.html': '' }), {
    plugins: [plugin],
  });
  expect([run.exit_code, ...pages.map(({ cause_code }) => cause_code)]).toEqual([
    3,
    'rule_threw',
    undefined,
    undefined,
  ]);
});

test('testRule runs the examples of a rule with several hooks', () => {
  const hooks = {
    checkLink: ({ url }) => (url === '/a?b' ? { code: 'own_code' } : undefined),
    checkDestination: ({ missing }) => (missing ? { code: 'own_code' } : undefined),
  };
  const bad = [
    { url: '/a?b', fix: null },
    { url: '/a', target: { missing: true }, fix: null },
  ];
  const tested = (good) => () => testRule(ruleWith(hooks, 'own_code', 'own-rule', { bad, good }));
  expect(tested(['/a'])).not.toThrow();
  expect(tested([{ url: '/c', target: { missing: true } }])).toThrow('is reported');
});

test("a fix made with pointedAt is its own page's", async () => {
  const checkLink = (link) =>
    link.url === 'x?old'
      ? { code: 'own_code', fix: review(link.pointedAt('https://example.com/a/new')) }
      : undefined;
  const root = folder({ 'a/1.html': links('x?old'), 'b/2.html': links('x?old') });
  const report = await check(root, { base_url: 'https://example.com/', plugins: [ruleWith({ checkLink })] });
  expect(occurrences(report, 'own_code').map(({ suggestion }) => suggestion!.url)).toEqual(['new', '/a/new']);
});

test('a <header> element is no HTTP header', async () => {
  const html =
    '<base href=/img/><header style="background:url(a.png)"><i style="background:url(b.png)"></i></header>';
  const cwd = folder({
    'index.html': html.replace('a.png', 'a.png), url(gone.png'),
    'img/a.png': '',
    'img/b.png': '',
  });
  const { stdout } = await hreflint(['check', '.', '--no-report'], { cwd });
  expect(stdout.match(/url\(\w+\.png\)/g)).toEqual(['url(gone.png)']);
});
