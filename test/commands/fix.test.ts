import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { audited, folder, hreflint, occurrences, urlsWith } from '../support/index.js';

const utf8 = (text) => Buffer.from(text);
const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');

/** In each text, `«before→after»` marks what --fix must change. */
const FILES: Record<string, [encode: (text: string) => Buffer, text: string]> = {
  'quotes.html': [
    utf8,
    `\ufeff<p>🦙\r\n<A HREF='a« →%20»b?x=1&amp;y=&#50;&z=«&#124;→%7C»'>\r\n<a href=c«|→%7C»«ü→%C3%BC»><a href="« →»d«\r\n→»e« →»">`,
  ],
  'nested.html': [
    utf8,
    '<img srcset="a«|→%7C».png 1x, b«^→%5E».png 2x" style="background:url(&quot;c«\\20 →%20»d&quot;)"><script type="application/ld+json">{"url":"\\/e« →%20»f"}</script>',
  ],
  'legacy.html': [latin1, '<meta charset=windows-1252>\x80\x81<a href="«\xfc→%C3%BC»« →%20»?q=\xfc«|→%7C»">'],
  'japanese.html': [latin1, '<meta charset=shift_jis>\x93\xfa\x83\x7c<a href="a« →%20»b?q=\x93\xfa">'],
  'invalid.html': [latin1, '\xff\xc3<a href="a« →%20»b">\xe2\x82'],
  'wide.html': [utf16, '\ufeff🦙<a href="a« →%20»b">'],
  'untouched.html': [
    utf8,
    '<a href="100%"><a href="grün"><a href="{{ a }}"><a href="https://u:p@x.example/a b">',
  ],
  'style.css': [utf8, 'a { background: url("a« →%20»b.png"), url(c«|→%7C».png) }'],
  'sitemap.xml': [
    utf8,
    '<urlset><url><loc>\n https://example.com/a« →%20»b?c=1&amp;d=2\n</loc></url></urlset>',
  ],
  'doc.md': [utf8, '[a](b«|→%7C»c) ![d](<e«|→%7C»f.png>) `[g](h|i)` [j]({{ k }}/l)\n\n[m]: n«|→%7C»o\n'],
};

function versions(pick: '$1' | '$2') {
  return Object.fromEntries(
    Object.entries(FILES).map(([name, [encode, text]]) => [
      name,
      encode(text.replace(/«([^→]*)→([^»]*)»/g, pick)),
    ]),
  );
}

const contents = (root) =>
  Object.fromEntries(
    readdirSync(root).map((name) => [name, readFileSync(join(root, name)).toString('latin1')]),
  );

test("--fix changes only the URLs' own characters, and a second run nothing", async () => {
  const cwd = folder(versions('$1'));
  chmodSync(join(cwd, 'style.css'), 0o600);
  const fix = () => hreflint(['check', '.', '--fix', '--no-report'], { cwd });
  expect((await fix()).stderr).toMatch(/^Fixed 17 URLs in 9 files.\nhint: Most sitemap .*\n$/);
  expect(contents(cwd)).toEqual(contents(folder(versions('$2'))));
  expect(statSync(join(cwd, 'style.css')).mode & 0o777).toBe(0o600);
  expect((await fix()).stderr).toMatch(/^Fixed 0 URLs in 0 files.\n/);
});

test('--dry-run prints the diff, and advice is applied only on request', async () => {
  const html = '<a href="#a b">\n<a href="#grün"><p id="a b"><p id=grün>\n';
  const cwd = folder({ 'a.html': html });
  const { code, stdout } = await hreflint(['check', '.', '--fix', '--dry-run'], { cwd });
  expect([code, stdout]).toEqual([
    1,
    '--- a.html\n+++ a.html\n@@ -1,2 +1,2 @@\n-<a href="#a b">\n+<a href="#a%20b">\n <a href="#grün"><p id="a b"><p id=grün>\n',
  ]);
  expect(contents(cwd)).toEqual({ 'a.html': utf8(html).toString('latin1') });
  expect((await hreflint(['check', 'a.html', '--fix-info', '--no-report'], { cwd })).code).toBe(0);
  expect(contents(cwd)).toEqual({
    'a.html': utf8('<a href="#a%20b">\n<a href="#gr%C3%BCn"><p id="a b"><p id=grün>\n').toString('latin1'),
  });
});

const MARKDOWN = `---
image: "[a](b|c)"
---
[One](a\\|1 "title") ![Two](a|2) <https://x.example/a|3>

> <a
> href="a|4">x</a> [Five](a 5.pdf), list[0](a or b)

[six]: a&#124;6

    [code](a|b)

[^note]: a|footnote

\`\`\`
<a href="a|b">
\`\`\`
[t]({{site.url}}/a) [u](/gone)
`;

test('Markdown gives its links, images, references and HTML, but not its code or templates', async () => {
  const root = folder({ 'a.md': MARKDOWN });
  const report = await check(root);
  expect(
    occurrences(report, 'invalid_characters').map(({ url, line, column }) => `${url} ${line}:${column}`),
  ).toEqual(['a|1 4:8', 'a|2 4:29', 'https://x.example/a|3 4:53', 'a|4 7:10', 'a 5.pdf 7:28', 'a|6 9:9']);
  expect(Object.keys(report.summary.by_code)).toEqual(['broken_link', 'invalid_characters']);
  const strict = await check(root, { markdown_templates: true, markdown_targets: true });
  expect([urlsWith(strict, 'unrendered_placeholder'), urlsWith(strict, 'broken_link').at(-1)]).toEqual([
    ['{{site.url}}/a'],
    '/gone',
  ]);
});

test('a URL has one suggestion, and --fix leaves it alone if that needs review', async () => {
  const text =
    '[a](a.md##setup) [b](https://x.example/b]) <a href="C d.md">c</a> [d](https://x.example/d##e)\n';
  const cwd = folder({ 'a.md': '# Setup\n', 'c d.md': '', 'b.md': text });
  const { report } = await audited(['check', '.', '--source', '--fix'], { cwd });
  expect(readFileSync(join(cwd, 'b.md'), 'utf8')).toBe(text);
  const suggested = report.findings.flatMap(({ occurrences }) =>
    occurrences.map(({ url, suggestion }) => `${url} ${suggestion?.safety} ${suggestion?.url}`),
  );
  expect(new Set(suggested)).toEqual(
    new Set([
      'a.md##setup review a.md#setup',
      'https://x.example/b] review https://x.example/b',
      'C d.md review c%20d.md',
      'https://x.example/d##e review https://x.example/d#e',
    ]),
  );
});

test('--fix can write the first baseline', async () => {
  const cwd = folder({
    'site/index.html': '<a href="/a b.html">A</a><a href="/gone">B</a>',
    'site/a b.html': 'A',
  });
  const { code } = await hreflint(
    ['check', 'site', '--fix', '--baseline', 'known.json', '--update-baseline'],
    { cwd },
  );
  expect(code).toBe(0);
  expect(readFileSync(join(cwd, 'known.json'), 'utf8')).toContain('/gone');
});
