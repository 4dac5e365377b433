import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { parser, Table } from '@lezer/markdown';
import { expect, test, vi } from 'vitest';
import { check } from '../../src/index.js';
import { optionsSchema } from '../../src/config/options.js';
import { createReader } from '../../src/document/reader.js';
import { folder, start } from '../support/index.js';
import { cases } from '../support/effort.js';

const read = createReader(optionsSchema.parse({}));
const urlsIn = async (text, name = 'a.md') =>
  (await read('markdown', text, name))!.links.map(({ written }) => written.text);

test.each(['a.md', 'a.mdx'])(
  'in %s, components are read, and so is what is indented in them',
  async (name) => {
    const text = `<Steps>
    <Step title="One">
        Go [here](/1).

        \`\`\`js
        <a href="/code">[a](/code)</a>

        [a](/code)
        \`\`\`
    </Step>
</Steps>
<Title>
[right after](/2)
</Title>

<LinkCard
  title="A"
  href="/3"
/>

See <Link to="/4">this</Link>, <Range to="2026" /> and <Image src="/5.png" />.`;
    const { links } = (await read('markdown', text, name))!;
    expect(links.map(({ written, element }) => `${element} ${written.text}`)).toEqual([
      'a /1',
      'a /2',
      'LinkCard /3',
      'Link /4',
      'Image /5.png',
    ]);
    for (const { written } of links) expect(text.startsWith(written.text, written.start)).toBe(true);
  },
);

test('admonitions, tabs, tables and footnotes are read, and indented code is not', async () => {
  const text = `!!! note "Mind"
    [a](/1)

    ???+ tip

        [a](/2)

            [a](/code)

=== "Tab"

    [a](/3)

| a | b |
|---|---|
| \` | [a](/4) \` |

Text[^1]

    [a](/code) <Card href="/code" />

[^1]: [a](/5)

    [a](/6)`;
  const { links } = (await read('markdown', text))!;
  expect(links.map(({ written }) => written.text)).toEqual(['/1', '/2', '/3', '/4', '/5', '/6']);
});

test('MDX holds no links in its imports and expressions, and a file that takes in others has unknown ids', async () => {
  const text =
    "import Part from './part.mdx'\n\n<Card href={`/${a}`} {...rest} src={'/1'} />\n\n{'[a](/code)'}";
  expect(await read('markdown', text, 'a.mdx')).toMatchObject({
    links: [{ written: { text: '/1' } }],
    ids: undefined,
  });
});

test('a heading keeps its slug when its definition is far away', async () => {
  const { ids } = (await read(
    'markdown',
    `## [1.0][first] _news_\n\n${'text\n\n'.repeat(5000)}[first]: /1`,
  ))!;
  expect(ids).toEqual(['10-news']);
});

const LINES = [
  '[a](/x) and `[b](/code)`',
  '![i](</y z> "t")',
  'plain *text*',
  '[a `]`](/x_(1)) \\[c](/no) [![i](/i)](/o (t))',
  '<a href="/h">x</a>',
  '[d]: /def',
];
const BLOCKS = [
  (lines) => lines.join('\n'),
  (lines) => lines.join(' '),
  (lines) => lines.map((line) => `- ${line}`).join('\n'),
  (lines) => `1. top\n${lines.map((line) => `   - in\n\n     ${line}`).join('\n')}`,
  (lines) => lines.map((line) => `> ${line}`).join('\n'),
  (lines) => lines.map((line) => `    ${line}`).join('\n'),
  (lines) => `\`\`\`\n${lines.join('\n\n')}\n\`\`\``,
  (lines) => `- item\n\n  ~~~\n${lines.map((line) => `  ${line}`).join('\n')}\n  ~~~`,
  (lines) => `<!--\n${lines.join('\n\n')}\n-->`,
  (lines) => `| a |\n|---|\n${lines.map((line) => `| ${line} |`).join('\n')}`,
];

test('our own parsers find the links that Lezer’s find, at the same offsets', async () => {
  const block = fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom(...LINES), fc.constantFrom(1, 2, 9));
  await fc.assert(
    fc.asyncProperty(
      fc.array(block, { maxLength: 5 }),
      fc.constantFrom('\n', '\r\n'),
      async (blocks, lineEnd) => {
        const text = blocks
          .map(([shape, line, times]) => shape(Array(times).fill(line)))
          .join('\n\n')
          .replaceAll('\n', lineEnd);
        const expected: number[] = [];
        // Lezer itself does not take a carriage return for a part of the line's end.
        parser
          .configure(Table)
          .parse(text.replaceAll('\r', ' '))
          .iterate({
            enter: ({ name, from }) =>
              void (name === 'URL' && expected.push(from + Number(text[from] === '<'))),
          });
        const { links } = (await read('markdown', text))!;
        expect(
          links.filter(({ attribute }) => attribute === 'markdown').map(({ written }) => written.start),
        ).toEqual(expected);
      },
    ),
    { seed: 18, numRuns: cases(300) },
  );
});

// A parser that took quadratic time would need hours for these, and the test would time out.
test.each([
  ['a changelog', '## [1.0]\n\n- [a][b]\n\n[b]: /b\n', 1],
  ['unmatched markers', '*a [_', 0],
  ['closing brackets', '`a` ]', 0],
  ['one paragraph of links', '[a](/b) ', 1],
  ['a nested list', '    - [a](/b)\n', 1],
  ['unclosed comments and tags', 'a <!-- <b c={ {/* ', 0],
  ['unclosed templates', '{{ a {% ', 0],
])('%s of any length is read', async (_name, piece, links) => {
  for (const name of ['a.md', 'a.mdx'])
    expect(await urlsIn(`- top\n${piece.repeat(20_000)}`, name)).toHaveLength(20_000 * links);
});

test('a URL in running text is a link, without the punctuation around it', async () => {
  const text =
    'See https://a.example/1. (https://a.example/2_(x)), **http://a.example/3** [https://a.example/no](/4) `https://a.example/code`';
  expect(await urlsIn(text)).toEqual([
    'https://a.example/1',
    'https://a.example/2_(x)',
    'http://a.example/3',
    '/4',
  ]);
});

test('MDX code may hold empty lines, braces in strings and apostrophes', async () => {
  const text = `export const Note = () => (
  <p>Don't

  [a](/code)</p>
)

{/* [a](/code)

[a](/code) */}

<Code lang={'}'} code={\`

[a](/code) {
\`} href="/1" />

<Tabs><Tab label="[a](/code)">
[a](/2) {"[a](/code)"}
</Tab></Tabs>`;
  expect(await urlsIn(text, 'a.mdx')).toEqual(['/1', '/2']);
});

test('a file past a limit is refused, and the others are checked', async () => {
  const root = folder({ 'large.md': 'a'.repeat(200_000), 'deep.md': '>'.repeat(50_000), 'fine.md': '' });
  const { pages } = await check(root, { limits: { markdown_mb: 0.1 } });
  expect(pages.map(({ cause_code }) => cause_code)).toEqual([
    'markdown_too_deep',
    undefined,
    'markdown_too_large',
  ]);
});

test('Ctrl-C is heard in the middle of a file', async () => {
  const cwd = folder({
    'slow.md': '- [a](b)\n'.repeat(500_000),
    'ready.mjs': `console.error('ready'); export { default } from '${pathToFileURL('test/fixtures/no-staging-links.mjs')}'`,
    'crawler.config.yaml': 'plugins: [./ready.mjs]',
  });
  const { child, output, done } = start(['check', 'slow.md', '--no-report'], { cwd });
  await vi.waitUntil(() => output.stderr.includes('ready'), 20_000);
  setTimeout(() => child.kill('SIGINT'), 300);
  expect(await done).toMatchObject({ code: 3, stderr: expect.stringContaining('interrupted') });
});
