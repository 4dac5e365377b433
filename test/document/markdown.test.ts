import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { parse, postprocess, preprocess } from 'micromark';
import { expect, test, vi } from 'vitest';
import { GITHUB } from '../../src/document/extract/markdown/dialects.js';
import { check } from '../../src/index.js';
import { optionsSchema } from '../../src/config/options.js';
import { createReader } from '../../src/document/reader.js';
import { folder, start } from '../support/index.js';
import { cases } from '../support/effort.js';

const { parsed } = vi.hoisted(() => ({ parsed: [] as number[] }));
vi.mock('micromark', async (original) => {
  const real = await original<typeof import('micromark')>();
  return {
    ...real,
    preprocess:
      () =>
      (text, ...rest) => (parsed.push(text.length), real.preprocess()(text, ...rest)),
  };
});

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
    "import Part from './part.mdx'\n\n<Card href={`/${a}`} {...rest} src='/1' />\n\n{'[a](/code)'}";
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

test('windows give the links that the whole document does', async () => {
  const block = fc.tuple(
    fc.constantFrom(...BLOCKS),
    fc.constantFrom(...LINES),
    fc.constantFrom(1, 3, 90, 400),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(block, { maxLength: 5 }),
      fc.constantFrom('\n', '\r\n'),
      async (blocks, lineEnd) => {
        const text = blocks
          .map(([shape, line, times]) => shape(Array(times).fill(line)))
          .join('\n\n')
          .replaceAll('\n', lineEnd);
        const events = postprocess(
          parse({ extensions: GITHUB })
            .document()
            .write(preprocess()(text, undefined, true)),
        );
        const expected = events.flatMap(([kind, { type, start }]) =>
          kind === 'enter' && type.endsWith('DestinationString') ? start.offset : [],
        );
        const { links } = (await read('markdown', text))!;
        expect(
          links.filter(({ attribute }) => attribute === 'markdown').map(({ written }) => written.start),
        ).toEqual(expected);
      },
    ),
    { seed: 18, numRuns: cases(40) },
  );
});

test.each([
  ['a changelog', '## [1.0]\n\n- [a][b]\n\n[b]: /b\n', 1],
  ['unmatched markers', '*a [', 0],
  ['a list', '- [a](/b)\n', 1],
  ['a nested list', '    - [a](/b)\n', 1],
])('the parser gets %s in small pieces, and little of it twice', async (_name, piece, links) => {
  const text = `- top\n${piece.repeat(4000)}`;
  parsed.length = 0;
  expect(await urlsIn(text)).toHaveLength(4000 * links);
  expect(Math.max(...parsed)).toBeLessThan(7000);
  expect(parsed.reduce((sum, length) => sum + length)).toBeLessThan(1.5 * text.length);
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
    'slow.md': '*a_ '.repeat(1_000_000),
    'ready.mjs': `console.error('ready'); export { default } from '${pathToFileURL('test/fixtures/no-staging-links.mjs')}'`,
    'crawler.config.yaml': 'plugins: [./ready.mjs]',
  });
  const { child, output, done } = start(['check', 'slow.md', '--no-report'], { cwd });
  await vi.waitUntil(() => output.stderr.includes('ready'), 20_000);
  setTimeout(() => child.kill('SIGINT'), 1000);
  expect(await done).toMatchObject({ code: 3, stderr: expect.stringContaining('interrupted') });
});
