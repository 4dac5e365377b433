import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testRule } from '../../src/rule.js';
import plugin from '../fixtures/no-staging-links.mjs';
import { audited, folder, hreflint, links, linksWithin, occurrences, site } from '../support/index.js';

const SOURCE = readFileSync('test/fixtures/no-staging-links.mjs', 'utf8');

function project(source, files = {}) {
  const cwd = folder({ 'crawler.config.yaml': 'plugins: [rule.mjs]', 'rule.mjs': source, ...files });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(process.cwd(), join(cwd, 'node_modules/hreflint'));
  return { cwd };
}

test("a plugin passes the tester, and its fix composes with the built-in rules'", async () => {
  expect(() => testRule(plugin)).not.toThrow();
  const { code, report } = await audited(
    ['check', '.'],
    project(SOURCE, { 'a.html': links('https://staging.example.com/a b') }),
  );
  expect(code).toBe(1);
  expect(occurrences(report, 'staging_link')[0].suggestion).toEqual({
    url: 'https://example.com/a%20b',
    safety: 'review',
  });
});

test('a verdict that depends on the page is not reused on another', async () => {
  const source = SOURCE.replace('link.hostname !== host', "link.pageUrl !== '/b.html'");
  const { report } = await audited(
    ['check', '.'],
    project(source, {
      'a.html': linksWithin('#x'),
      'b.html': linksWithin('#x'),
      'c.html': linksWithin('#x'),
    }),
  );
  expect(report.findings.map(({ page }) => page)).toEqual(['/b.html']);
});

test.each([
  ['export default {', 'Unexpected end of input'],
  ['export const rule = 1', 'its default export must be a rule'],
  [SOURCE.replace("severity: 'major',", ''), 'it needs a severity'],
  [
    SOURCE.replace('staging_link: {', 'invalid_characters: {'),
    'the code "invalid_characters" is already taken',
  ],
])('a faulty plugin is named before the first request (%#)', async (source, message) => {
  const server = await site({ '/': '' });
  const { code, stderr } = await hreflint(['crawl', server.origin], project(source));
  expect([code, server.requests]).toEqual([2, []]);
  expect(stderr).toContain('crawler.config.yaml:1: plugins: the plugin rule.mjs cannot be used');
  expect(stderr).toContain(message);
});

test('a rule that throws is exit 3, and the other rules still report', async () => {
  const source = SOURCE.replace('return undefined', "throw new Error('oops')");
  const { code, report, stderr } = await audited(
    ['check', '.', '--fail-on', 'never'],
    project(source, { 'a.html': linksWithin('#a b') }),
  );
  expect([code, stderr]).toEqual([3, expect.stringContaining('the rule "no-staging-links" threw: oops')]);
  expect([report.pages[0].outcome, report.summary.by_code]).toEqual(['failed', { invalid_characters: 1 }]);
});

test('a plugin may be written in TypeScript, also for threads', async () => {
  const source = SOURCE.replace('{ defineRule, review }', '{ defineRule, review, type Link }').replace(
    'checkLink(link,',
    'checkLink(link: Link,',
  );
  const files = {
    'rule.ts': source,
    'crawler.config.yaml': 'plugins: [rule.ts]',
    'a.html': links('https://staging.example.com/'),
  };
  const { report } = await audited(['check', '.', '--threads', '2'], project('', files));
  expect([source.includes('link: Link'), report.summary.by_code]).toEqual([true, { staging_link: 1 }]);
});
