import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { crawl } from '../../src/index.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  occurrences,
  outcomes,
  server,
  site,
  start,
} from '../support/index.js';
import { cases } from '../support/effort.js';

const REPORTS = ['json', 'html', 'csv', 'xlsx', 'md', 'txt', 'sarif', 'xml', 'codequality.json'].map(
  (end) => `r.${end}`,
);

const percent = (character) => Buffer.from(character).toString('hex').replace(/../g, '%$&');
const ESCAPES = [
  (character) => encodeURIComponent(character),
  (character) => character,
  (character) => percent(character),
  (character) => percent(character).toUpperCase(),
  (character) => percent(character).replaceAll('%', '%25'),
  (character) => `&#${character.codePointAt(0)};`,
  (character) => encodeURIComponent(character).replace('%20', '+'),
];

/** Undoes every escape, however deep, so that no spelling hides a leak from the test. */
function plain(text: string): string {
  const once = text
    .replace(/(?:%|\\u00|\\x)([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replaceAll('&amp;', '&');
  return once === text ? text.replaceAll('+', ' ').toLowerCase() : plain(once);
}

function everythingIn(root: string): [name: string, text: string][] {
  return readdirSync(root).map((name) => {
    const bytes = readFileSync(join(root, name));
    const parts = name.endsWith('.xlsx') ? Object.values(unzipSync(bytes)) : [bytes];
    return [name, plain(parts.map((part) => strFromU8(part, true)).join('\n'))];
  });
}

/** A site that echoes `echo` wherever it can. `padding` moves it across the places where text is cut. */
function echoing(echo: string, padding: number, setCookie: string) {
  const [short, long] = ['x'.repeat(padding), 'x'.repeat(380 + padding)];
  const inHeader = echo.replace(/&#(\d+);/g, (_, code) => percent(String.fromCharCode(code)));
  const html = `<title>${short}${echo}</title><link rel=canonical href="/c d?k=${echo}#e">
    <a href="/a b?k=${echo}">${short}${echo}</a><img src="/i|${echo}.png" alt="${short}${echo}">
    ${links(`/${echo}/gone`, `/?%${echo}`, `/#a b${echo}`, `/${long}|${echo}`, `https://x.example/|?next=${echo}`)}
    ${links(`/moved?k=${echo}`, `/delete?token=${echo}`, `/p?K=${echo}`, `/p?k=${echo}`, `/{{${echo}}}`, '/based', '/s.css')}
    <script type="application/ld+json">{"url":"/j k?${inHeader}"}</script>`;
  const headers = {
    'set-cookie': setCookie,
    link: `</l|?${inHeader}>; rel=next`,
    refresh: `5; url=/r|${inHeader}`,
  };
  return (request, response) => {
    const [path] = request.url.split('?');
    const route = {
      '/': answer(200, headers, html),
      '/robots.txt': answer(
        200,
        { 'set-cookie': setCookie },
        `Disallow: /no${inHeader}\nSitemap: /map.xml?${inHeader}`,
      ),
      '/map.xml': answer(
        200,
        { 'content-type': 'text/xml' },
        `<urlset><url><loc>/m n?${echo}</loc></url></urlset>`,
      ),
      '/moved': answer(301, { location: `/to|?k=${inHeader}` }),
      '/based': answer(200, {}, `<base href="/${inHeader}/">${links('gone|')}`),
      '/s.css': answer(200, { 'content-type': 'text/css' }, `a { background: url("/u v?${inHeader}") }`),
      '/p': answer(200, {}, 'the same'),
    }[path];
    (route ?? answer(404))(request, response);
  };
}

const secrets = fc.record({
  secret: fc.stringMatching(/^[A-Za-z\d]{3}\d[A-Za-z\d/+=_ .-]{14,40}[A-Za-z\d]$/),
  escapes: fc.array(fc.constantFrom(...ESCAPES), { minLength: 1, maxLength: 5 }),
  padding: fc.integer({ min: 70, max: 119 }),
  kind: fc.constantFrom('header', 'password', 'cookie', 'session'),
});

test('no 12 characters of a secret reach any format, the state or the baseline', async () => {
  const property = fc.asyncProperty(secrets, async ({ secret: drawn, escapes, padding, kind }) => {
    const secret = kind === 'header' || kind === 'password' ? drawn : drawn.replaceAll(' ', '-');
    const echo = Array.from(secret, (character, index) => escapes[index % escapes.length](character)).join(
      '',
    );
    const { origin } = await server(echoing(echo, padding, kind === 'session' ? `sid=${secret}` : 'a=b'));
    const root = folder();
    const given = {
      header: { headers: { 'X-Key': secret } },
      password: { basic_auth: `ann:${secret}` },
      cookie: { cookie_file: join(folder({ cookies: `key=${secret}` }), 'cookies') },
    }[kind];
    const report = await crawl(origin, {
      ...given,
      reports: REPORTS.map((name) => join(root, name)),
      baseline: join(root, 'baseline.json'),
      update_baseline: true,
    });
    await crawl(origin, { ...given, state: join(root, 'state.db'), limits: { pages: 5 } });
    const written = everythingIn(root);
    expect([written.length, report.findings.length > 8]).toEqual([REPORTS.length + 2, true]);
    const pieces = Array.from({ length: secret.length - 11 }, (_, index) =>
      plain(secret.slice(index, index + 12)),
    );
    expect(
      written.filter(([, text]) => pieces.some((piece) => text.includes(piece))).map(([name]) => name),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: 14, numRuns: cases(40), endOnFailure: true });
});

test('a URL that holds a secret is requested as the site spelt it, and its fault is marked in the right place', async () => {
  const paths = ['/a?k=Key/with%2bslash%3D42&b=|', '/b?k=Key%2Fwith%2Bslash%3d42'];
  const served = await site({ '/': links(...paths), [paths[0]]: '', [paths[1]]: '' });
  const report = await crawl(served.origin, { headers: { 'X-Key': 'Key/with+slash=42' } });
  expect(Object.values(outcomes(report))).toEqual(['checked', 'checked', 'checked']);
  expect(served.paths()).toEqual(expect.arrayContaining(paths));
  const [{ url, span }] = occurrences(report, 'invalid_characters');
  expect([url, url.slice(...span!)]).toEqual(['/a?k=REDACTED-0-&b=|', '|']);
});

test("a password with a space is masked, whether it is the user's or in a link", async () => {
  const { origin } = await site({ '/': links('/a|?p=pa%20ss+w', 'https://ann:open sesame@x.example/') });
  expect(JSON.stringify(await crawl(origin, { basic_auth: 'ann:pa ss w' }))).not.toMatch(/pa%20ss|sesame/);
});

test("a secret that is one of hreflint's own words changes only the site's text", async () => {
  const { origin } = await site({ '/': links('#a b/invalid_characters') });
  const { code, report } = await audited(['crawl', origin, '--header', 'X-Test: invalid_characters']);
  expect([code, occurrences(report, 'invalid_characters')[0].url]).toEqual([1, '#a b/REDACTED-0-']);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  'a temporary state file is private, and named after %s',
  async (signal) => {
    const served = await site({ '/': links('/never'), '/never': () => {} });
    const cwd = folder();
    const { child, done } = start(['crawl', served.origin, '--no-report'], { cwd });
    await vi.waitUntil(() => served.paths().includes('/never'), 30_000);
    const [state] = readdirSync(cwd);
    expect(statSync(join(cwd, state)).mode & 0o777).toBe(0o600);
    child.kill(signal);
    expect((await done).stderr).toContain(`--state ${join(cwd, state)}`);
  },
);

test('after a crash, the state file of a crawl is named and that of a check is removed', async () => {
  const plugin = `import { defineRule } from ${JSON.stringify(join(process.cwd(), 'dist/src/rule.js'))};
    export default defineRule({
      id: 'crash', title: 'Crash', appliesTo: 'All', class: 'Heuristic', severity: 'minor', weight: 2, fix: 'None.',
      codes: { crash: { title: 'A', why: 'B', reason: 'C', citations: [], bad: [], good: [] } },
      checkLink() { queueMicrotask(() => { throw new Error('out of the blue'); }); },
    });`;
  const files = {
    'crash.mjs': plugin,
    'crawler.config.yaml': 'plugins: [./crash.mjs]',
    'a.html': links('#a b'),
  };
  const { origin } = await site({ '/': links('#a b') });
  const statesIn = (cwd) => readdirSync(cwd).filter((name) => name.includes('.db'));
  const crawled = await hreflint(['crawl', origin], { cwd: folder(files), isProcess: true });
  expect([crawled.code, crawled.stderr]).toEqual([3, expect.stringContaining(statesIn(crawled.cwd)[0])]);
  const checked = await hreflint(['check', '.'], { cwd: folder(files), isProcess: true });
  expect([checked.stderr, statesIn(checked.cwd)]).toEqual([expect.stringContaining('out of the blue'), []]);
});

test("a site's text forms no command in a CI log, in any format", async () => {
  const commands = ['##[error]x', '##vso[task.setvariable variable=a]b', '#\n::add-mask::c'];
  const html = `<title>${commands[0]}</title>${commands.map((text, index) => `<a href="/a${' |^'[index]}${text}">${text}</a>`).join('')}`;
  const cwd = folder({ 'index.html': html });
  await hreflint(['check', '.', '--report', 'r.json'], { cwd });
  const formats = ['text', 'json', 'html', 'csv', 'markdown', 'junit', 'sarif', 'gitlab', 'github'];
  const outputs = await Promise.all([
    ...formats.map((format) => hreflint(['report', 'r.json', '--format', format], { cwd })),
    hreflint(['check', '.', '--fix', '--dry-run'], { cwd }),
    hreflint(['url', 'explain', commands[1]], { cwd }),
  ]);
  for (const { stdout, stderr } of outputs) {
    expect(stdout).toContain('setvariable');
    expect(stdout + stderr).not.toMatch(/##(?:vso)?\[|^\s*::add-mask/m);
  }
  expect(occurrences(JSON.parse(outputs[1].stdout), 'invalid_characters')[0].url).toBe('/a ##[error]x');
});
