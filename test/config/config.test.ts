import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readConfigFile } from '../../src/config/file.js';
import { validateOptions } from '../../src/config/validate.js';
import { optionsSchema } from '../../src/config/options.js';
import { folder, hreflint } from '../support/index.js';

const read = (content) =>
  validateOptions(readConfigFile(join(folder({ 'c.yaml': content }), 'c.yaml')).values);

test.each([
  [
    'rate: 2\nmax_pagse: 5',
    'crawler.config.yaml:2: unknown key "max_pagse". The nearest valid one is "max_pages".',
  ],
  [
    'limits:\n  nesting: 5\n  redirect: 3',
    'crawler.config.yaml:3: unknown key "redirect". The nearest valid one is "redirects".',
  ],
  ['\nfail_on: severe', 'crawler.config.yaml:2: fail_on: expected one of info, minor, major, never.'],
  ['concurrency: many', 'crawler.config.yaml:1: concurrency: expected a number.'],
  ['max_pages: 0', 'crawler.config.yaml:1: max_pages: expected more than 0.'],
  [
    'severity:\n  invalid_character: off',
    'crawler.config.yaml:2: unknown code "invalid_character". The nearest valid one is "invalid_characters".',
  ],
  [
    'ignore:\n  - url: /a\n  - url: /b\n    expires: 01/02/2030',
    'crawler.config.yaml:4: ignore.expires: expected a date such as 2027-03-31.',
  ],
  ['rate: 1\nrate: 2', 'crawler.config.yaml:2: this is not valid YAML. Map keys must be unique.'],
  [
    'base_url: ${NOT_SET_ANYWHERE}',
    'crawler.config.yaml:1: the environment variable NOT_SET_ANYWHERE is empty or not set.',
  ],
])('%j is refused with its line', async (config, message) => {
  const { code, stderr } = await hreflint(['check', '.'], { cwd: folder({ 'crawler.config.yaml': config }) });
  expect([code, stderr]).toEqual([2, `error: ${message}\n`]);
});

test('values are read as people type them', () => {
  const typed =
    'fail_on: Major\nexclude: /admin/**\ninclude:\nsubdomains: yes\nrate: "2.5"\nheaders: {X-Pin: 007}\nseverity: {a: false}\nignore: {codes: a, expires: 2030/1/2}';
  expect(read(typed)).toMatchObject({
    fail_on: 'major',
    exclude: ['/admin/**'],
    include: [],
    subdomains: true,
    rate: 2.5,
    headers: { 'X-Pin': '007' },
    severity: { a: 'off' },
    ignore: [{ codes: ['a'], expires: '2030-01-02' }],
  });
});

test.each(['30.06.2030', '6/30/2030', '30/6/2030', 'June 30, 2030', '30 Jun 2030'])(
  '%s is a date',
  (date) => {
    expect(read(`ignore:\n  - url: /a\n    expires: ${date}`).ignore[0].expires).toBe('2030-06-30');
  },
);

test('a file saved as UTF-16, or with only comments, is read', () => {
  expect(read(Buffer.from('\ufeffrate: 3\r\n', 'utf16le')).rate).toBe(3);
  expect(read('# nothing\n').fail_on).toBe('minor');
});

test('variables are values, never YAML', () => {
  vi.stubEnv('KEY', 'a: #b');
  expect(read('headers:\n  A: ${KEY}\n  B: $${KEY}\n  C: ${UNSET:-c}').headers).toEqual({
    A: 'a: #b',
    B: '${KEY}',
    C: 'c',
  });
  vi.unstubAllEnvs();
});

test('the commented config names every key, with valid examples', () => {
  const example = readFileSync('crawler.config.yaml', 'utf8')
    .replace(/^# (?=[a-z_]+:| {2})/gm, '')
    .replace(/\$\{\w+\}/g, 'x');
  const { values } = readConfigFile(join(folder({ 'c.yaml': example }), 'c.yaml'));
  expect(Object.keys(values).sort()).toEqual(Object.keys(optionsSchema.shape).sort());
  expect(validateOptions(values).limits).toEqual(validateOptions({}).limits);
});

test('flags win over the file', async () => {
  const cwd = folder({ 'crawler.config.yaml': 'fail_on: never', 'index.html': '<a href="#a b">' });
  expect((await hreflint(['check', '.', '--no-report'], { cwd })).code).toBe(0);
  expect((await hreflint(['check', '.', '--no-report', '--fail-on', 'minor'], { cwd })).code).toBe(1);
});

test('init writes the config once', async () => {
  const { code, cwd } = await hreflint(['init']);
  expect([code, readFileSync(join(cwd, 'crawler.config.yaml'), 'utf8')]).toEqual([
    0,
    readFileSync('crawler.config.yaml', 'utf8'),
  ]);
  expect(await hreflint(['init'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists already'),
  });
});
