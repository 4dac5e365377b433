import { createHash } from 'node:crypto';
import { chmodSync, chownSync, linkSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { check } from '../../src/index.js';
import { folder, hreflint, occurrences, start, urlsWith } from '../support/index.js';

const FAULTY = '<a href="#a b">';
const MENDED = '<a href="#a%20b">';

const read = (...path) => readFileSync(join(...path), 'latin1');
const fix = (cwd, path = '.') => hreflint(['check', path, '--fix-info', '--no-report'], { cwd });

/** Each text in a file of its own, after --fix-info. */
async function fixed(extension: string, texts: string[]): Promise<string[]> {
  const cwd = folder(Object.fromEntries(texts.map((text, index) => [`${index}.${extension}`, text])));
  await fix(cwd);
  return texts.map((_, index) => readFileSync(join(cwd, `${index}.${extension}`), 'utf8'));
}

test('a template in any language is left as it is', async () => {
  const templates = [
    '<link rel=stylesheet href="{{ "/a.css" | relative_url }}">',
    '<a href="{{\n  "/a b"\n  | relative_url\n}}">',
    '<a href="{% url \'a\' b %}">',
    '<a href="/a b/{{ .Permalink }}">',
    '<a href={{ page.url }}>',
    '<img srcset="{{ a | b }} 1x, {{ c|d }} 2x">',
    '<a href="<%= url_for "a b" %>">',
    '<a href="<?php echo $a ?>/b c">',
    '<a href="<?= $a["b c"] ?>">',
    '<a href="${a ? b : c}">',
    '<a href="#{a + b}">',
    '<a href="@Url.Action("A", "B")">',
    '<a href="@(Model.A + b)">',
    '<a href="[% a | uri %]">',
    '<a href="[[${a b}]]">',
    '<a href="<c:url value=\'/a b\'/>">',
    '<a href="{$a|escape}">',
    '<a href="{a b}">',
    '<a href="*|UNSUB|*">',
    '<a href="[site_url path=a]">',
    '<a href="\' + a + \'/b">',
    '<a href="{% if a %}/b c{% endif %}">',
    '{% highlight html %}<a href="a b">{% endhighlight %}',
    '<?php echo \'<a href="a b">\' ?>',
    '<style>a { background: url("{{ a | b }}") }</style>',
  ];
  expect(await fixed('html', templates)).toEqual(templates);
});

test('a plain link beside a template is still mended', async () => {
  expect(await fixed('html', [`{{ a }}${FAULTY}{{ b }}`, '<a href="?q={&quot;a&quot;:1}">'])).toEqual([
    `{{ a }}${MENDED}{{ b }}`,
    '<a href="?q=%7B%22a%22:1%7D">',
  ]);
});

test('what scripts, mail programs or a CSS parser may read otherwise is left as it is', async () => {
  const pages = [
    '<a href="#/guide#install">',
    '<a href="#/a|b">',
    '<p style="behavior: url(#default#VML)">',
    '<a href="mailto: a@example.com">',
    '<a href="tel: +1 555">',
    '<style>a { background: url(a b.png) }</style>',
  ];
  expect(await fixed('html', pages)).toEqual(pages);
  const report = await check(folder({ 'a.html': pages.join('') }));
  expect(
    occurrences(report, 'invalid_characters').map(({ url, suggestion }) => [url, suggestion?.safety]),
  ).toEqual([
    ['#/guide#install', undefined],
    ['#/a|b', 'review'],
    ['mailto: a@example.com', 'review'],
    ['tel: +1 555', 'review'],
    ['a b.png', 'review'],
  ]);
});

test('what CommonMark does not read as a link is left as it is', async () => {
  const texts = ['![i](a.png =100x200)', 'a[i](x + y.z)', '[a](my file.pdf)', '[a](<b c.md>)', '[a](b\\c)'];
  expect(await fixed('md', texts)).toEqual(texts);
  const report = await check(
    folder({ 'a.md': texts.slice(0, 4).join('\n\n'), 'a.png': '', 'my file.pdf': '', 'b c.md': '' }),
  );
  expect(report.findings.flatMap((finding) => finding.occurrences)).toMatchObject([
    { url: 'my file.pdf', suggestion: { url: 'my%20file.pdf', safety: 'review' } },
  ]);
});

test('strings, comments and code in MDX are left as they are', async () => {
  const code = [
    'export const a = "[b](c|d)"',
    'export const a = \'<a href="c|d">\'',
    '{/* [b](c|d) <a href="c|d"> */}',
    '{a[i](b|c)}',
    '<a href={b|c}>d</a>',
    '<Card text="[b](c|d)" href="e|f" />',
    'This is no MDX: { [b](c|d)',
  ];
  expect(await fixed('mdx', [...code, '[b](c|d) <a href="e|f">g</a>'])).toEqual([
    ...code,
    '[b](c%7Cd) <a href="e%7Cf">g</a>',
  ]);
});

test('bytes in an undeclared encoding are neither changed nor called broken', async () => {
  const html = '<a href="m\xfcller a.pdf">';
  const cwd = folder({ 'a.html': Buffer.from(html + FAULTY, 'latin1'), 'müller a.pdf': '' });
  const { stdout, stderr } = await fix(cwd);
  expect(read(cwd, 'a.html')).toBe(html + MENDED);
  expect(stdout).not.toMatch(/broken_link|%EF%BF%BD/);
  expect(stderr).toContain('a.html is not UTF-8 and declares no charset');
});

test('a stylesheet is read in the encoding of its @charset', async () => {
  const css = Buffer.from('@charset "iso-8859-1"; a { background: url("m\xfcller.png") }', 'latin1');
  const report = await check(folder({ 'a.css': css }));
  expect(urlsWith(report, 'broken_link')).toEqual(['müller.png']);
});

test('a style that a page accepts only by its digest is left, with a notice', async () => {
  const css = 'a { background: url("#a b") }';
  const digest = `sha384-${createHash('sha384').update(`${css} `).digest('base64')}`;
  const policy = `<meta http-equiv=Content-Security-Policy content="style-src '${digest}'"><style>${css}</style>`;
  const cwd = folder({
    'index.html': `<link rel=stylesheet href=a.css integrity=sha256-x><link rel=stylesheet href=//cdn.example/b.css integrity="${digest}">`,
    'policy.html': policy,
    'a.css': css,
    'b.css': `${css} `,
    'c.css': css,
  });
  const { stderr } = await fix(cwd);
  expect(['a.css', 'b.css', 'policy.html'].map((name) => read(cwd, name))).toEqual([css, `${css} `, policy]);
  expect(read(cwd, 'c.css')).toContain('a%20b');
  expect(stderr).toContain('a.css was left as it is: index.html loads it with integrity=');
  // The page counts although it was not named.
  expect((await fix(cwd, 'a.css')).stderr).toContain('integrity=');
});

test('a read-only file, a hard link and a link out of the folder are left, each with a notice', async () => {
  const cwd = folder({
    'p/locked.html': FAULTY,
    'hard.html': FAULTY,
    'out.html': FAULTY,
    'p/real.html': FAULTY,
  });
  chmodSync(join(cwd, 'p/locked.html'), 0o444);
  linkSync(join(cwd, 'hard.html'), join(cwd, 'p/hard.html'));
  symlinkSync('../out.html', join(cwd, 'p/out.html'));
  symlinkSync('real.html', join(cwd, 'p/alias.html'));
  const { stderr } = await fix(cwd, 'p');
  expect(['locked', 'hard', 'out', 'real', 'alias'].map((name) => read(cwd, `p/${name}.html`))).toEqual([
    ...[FAULTY, FAULTY, FAULTY],
    ...[MENDED, MENDED],
  ]);
  expect(stderr.match(/\w+\.html was left as it is: .*/g)).toEqual([
    'hard.html was left as it is: it is a hard link, which has other names.',
    'locked.html was left as it is: it is read-only.',
    'out.html was left as it is: a symbolic link leads to it, outside the folder.',
  ]);
});

test.runIf(process.getuid?.() === 0)('root leaves a file its owner and mode', async () => {
  const cwd = folder({ 'a.html': FAULTY });
  chownSync(join(cwd, 'a.html'), 1234, 2345);
  chmodSync(join(cwd, 'a.html'), 0o664);
  await fix(cwd);
  expect(read(cwd, 'a.html')).toBe(MENDED);
  expect(statSync(join(cwd, 'a.html'))).toMatchObject({ uid: 1234, gid: 2345, mode: 0o100664 });
});

test('a report replaces no source, keeps its mode, and is not linted by the next run', async () => {
  const cwd = folder({ 'p/a.html': FAULTY });
  for (const more of [[], ['--fix']])
    expect(await hreflint(['check', 'p', '--report', 'p/a.html', ...more], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is not an earlier report'),
    });
  expect(read(cwd, 'p/a.html')).toBe(FAULTY);

  const run = () => hreflint(['check', '.', '--report', 'r/a.html', '--report', 'r/a.md'], { cwd });
  const first = await run();
  chmodSync(join(cwd, 'r/a.html'), 0o640);
  const second = await run();
  expect([second.code, /Checked \d+/.exec(second.stdout)![0]]).toEqual([first.code, 'Checked 1']);
  expect(statSync(join(cwd, 'r/a.html')).mode & 0o777).toBe(0o640);
});

test('Ctrl-C during --fix names exactly the files that changed', async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `${String(index).padStart(4, '0')}.html`);
  const cwd = folder(Object.fromEntries(names.map((name) => [name, FAULTY])));
  const { child, done } = start(['check', '.', '--fix', '--no-report'], { cwd });
  await vi.waitUntil(() => read(cwd, names[0]) === MENDED, { timeout: 30_000, interval: 2 });
  child.kill('SIGINT');
  const { code, stderr } = await done;
  const changed = names.filter((name) => read(cwd, name) === MENDED);
  expect([code, stderr.match(/\d+\.html/g)]).toEqual([3, changed]);
  expect(changed.length).toBeLessThan(names.length);
});
