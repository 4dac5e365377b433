import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audited, folder, hreflint } from '../support/index.js';

const FILES = {
  'hugo.toml': 'baseURL = "https://example.com/"',
  'content/a.md': '[old](/gone/) [b](/b/#setup) [one](/api/one/) [two](/api/two/)\n',
  'content/b.md':
    '# Setup\n\n[old](/gone/)\n\nSome text that lets git recognise the file under another name.\n',
  'content/api/one.md': '',
  'content/api/two.md': '',
};
const COMMIT = 'git add -A && git commit -qm test';

/** Returns the findings that `--changed-since main` shows after a change on a branch. */
async function after(change: string) {
  const cwd = folder(FILES);
  const setUp = `git init -qb main && git config user.name test && git config user.email test@example.com && ${COMMIT}`;
  execSync(`${setUp} && git checkout -qb work && ${change}`, { cwd });
  const status = () => execSync('git status --porcelain', { cwd, encoding: 'utf8' });
  const [before, temporary] = [status(), folder()];
  const { code, report } = await audited(['check', '--source', 'content', '--changed-since', 'main'], {
    cwd,
    env: { TMPDIR: temporary },
  });
  expect([status(), readdirSync(temporary)]).toEqual([before, []]);
  const found = report.findings.flatMap(({ file, occurrences }) =>
    occurrences.map(({ url }) => `${file} ${url}`),
  );
  expect(code).toBe(found.length > 0 ? 1 : 0);
  return { found, older: report.summary.older_than_change };
}

test.each([
  ['an edit above an old fault', "sed -i.bak '1s/^/Text. /' content/a.md", []],
  ['a deleted page', `git rm -q content/b.md && ${COMMIT}`, ['content/a.md /b/#setup']],
  ['a renamed heading', "sed -i.bak 's/Setup/Install/' content/b.md", ['content/a.md /b/#setup']],
  ['a renamed page with an old fault', 'git mv content/b.md content/c.md', ['content/a.md /b/#setup']],
  ['a deleted section', 'rm -r content/api', ['content/a.md /api/one/', 'content/a.md /api/two/']],
  ['an old fault in a new file', "echo '[a](/gone/)' > content/new.md", ['content/new.md /gone/']],
  ['a second copy of an old fault', "echo '[a](/gone/)' >> content/a.md", ['content/a.md /gone/']],
  [
    'a fault that main has fixed since',
    `git checkout -q main && echo > content/a.md && ${COMMIT} && git checkout -q work`,
    [],
  ],
])('--changed-since reports what %s breaks', async (_name, change, expected) => {
  expect((await after(change)).found).toEqual(expected);
});

test('the findings from before the change are counted', async () => {
  expect(await after('true')).toEqual({ found: [], older: 2 });
});

test('a ref that git does not know, and a folder outside a repository, are wrong usage', async () => {
  const cwd = folder(FILES);
  const run = () => hreflint(['check', '.', '--changed-since=--all', '--no-report'], { cwd });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a git repository') });
  execSync('git init -q', { cwd });
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot find where HEAD branched'),
  });
});
