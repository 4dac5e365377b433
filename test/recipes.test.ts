import { execFile, execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { answer, CLI, folder, links, routed, server } from './support/index.js';

/** A project in which `npx --no -- hreflint` runs this build. */
function project() {
  const cwd = folder({ 'package.json': '{}' });
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(cwd, 'node_modules/.bin/hreflint'));
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_|proxy/i.test(name));
  const sh = (command, env = {}) =>
    new Promise((settle) =>
      execFile('sh', ['-c', command], { cwd, env: { ...Object.fromEntries(inherited), ...env } }, (error) =>
        settle(error?.code ?? 0),
      ),
    );
  return { cwd, sh };
}

const recipe = (name) => parse(readFileSync(`docs/recipes/${name}`, 'utf8'));

test.each([
  [
    'GitHub',
    recipe('github-actions.yml').jobs.hreflint.steps.find(({ env }) => env).run,
    ['reports/report.html', 'reports/summary.md'],
  ],
  [
    'GitLab',
    recipe('gitlab-ci.yml').hreflint.script[0],
    Object.values(recipe('gitlab-ci.yml').hreflint.artifacts.reports),
  ],
])(
  'the %s recipe is green on known findings, red on a new one, and exit 3 when locked out',
  async (_name, job, artifacts) => {
    const routes = { '/robots.txt': 'User-agent: *\nDisallow: /', '/': links('#old fault') };
    const staging = await server((request, response) =>
      (request.headers.authorization === `Basic ${btoa('ann:pa ss')}` ? routed(routes) : answer(401))(
        request,
        response,
      ),
    );
    const env = { STAGING_URL: staging.origin, STAGING_AUTH: 'ann:pa ss' };
    const { cwd, sh } = project();
    expect(await sh(/npx --no -- hreflint[^`]*/.exec(readFileSync('docs/ci.md', 'utf8'))![0], env)).toBe(0);
    expect(await sh(job, env)).toBe(0);
    expect(artifacts.filter((path) => !existsSync(join(cwd, path)))).toEqual([]);
    routes['/'] += links('#new fault');
    expect(await sh(job, env)).toBe(1);
    expect(await sh(job, { ...env, STAGING_AUTH: 'ann:wrong' })).toBe(3);
  },
);

/** A project in a new repository. `commit` writes a file, or deletes it, and returns the exit code of git. */
function repository() {
  const { cwd, sh } = project();
  execFileSync('git', ['init', '--quiet'], { cwd });
  mkdirSync(join(cwd, 'docs'));
  const commit = (name, content?) => {
    if (content === undefined) rmSync(join(cwd, name));
    else writeFileSync(join(cwd, name), content);
    return sh(`git add "${name}" && git -c user.name=test -c user.email=test@example.com commit -m test`);
  };
  return { cwd, sh, commit };
}

test('the recipe for pull requests is red on a link that the change broke, and leaves no file behind', async () => {
  const { cwd, sh, commit } = repository();
  const { run } = recipe('github-pull-request.yml').jobs.hreflint.steps.at(-1);
  await commit('docs/a.md', '[a](old-fault.md) [b](b.md)');
  await commit('docs/b.md', '# B');
  expect(await sh(run)).toBe(0);
  await commit('docs/b.md');
  expect([await sh(run), existsSync(join(cwd, 'reports'))]).toEqual([1, false]);
});

test('the pre-commit hook stops a commit that breaks a link, and no other', async () => {
  const { cwd, sh, commit } = repository();
  copyFileSync('docs/recipes/pre-commit', join(cwd, '.git/hooks/pre-commit'));
  chmodSync(join(cwd, '.git/hooks/pre-commit'), 0o755);
  expect([
    await commit('notes.txt', 'a'),
    await commit('my page.md', '[a](notes.txt?b|c)'),
    await sh('git -c user.name=test -c user.email=test@example.com commit --no-verify -m test'),
    await commit('my page.md', 'A harmless edit.\n\n[a](notes.txt?b|c)'),
    await commit('notes.txt'),
  ]).toEqual([0, 1, 0, 0, 1]);
});
