import { execFile, execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  cpSync,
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
import { testWith } from './support/programs.js';

/** Runs a program without the variables that `npm run` sets for this project. */
function exitCodeOf(program, args, cwd, env, leftOut = /^npm_/) {
  const inherited = Object.entries(process.env).filter(([name]) => !leftOut.test(name));
  return new Promise((settle) =>
    execFile(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } }, (error) =>
      settle(error?.code ?? 0),
    ),
  );
}

/** A project in which `npx --no -- hreflint` runs this build. */
function project() {
  const cwd = folder({ 'package.json': '{}' });
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(cwd, 'node_modules/.bin/hreflint'));
  return { cwd, sh: (command, env = {}) => exitCodeOf('sh', ['-c', command], cwd, env, /^npm_|proxy/i) };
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

/** A repository with today's files, as GitHub and pre-commit would check one out: without a build or dependencies. */
function checkout() {
  const copy = folder();
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    .toString()
    .split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(copy, file));
  execFileSync(
    'sh',
    [
      '-c',
      'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test',
    ],
    { cwd: copy },
  );
  return copy;
}

const INSTALLING_MS = 300_000;

test(
  'the action’s steps build hreflint and run it, and never run a part of their input',
  async () => {
    const { steps } = parse(readFileSync('action.yml', 'utf8')).runs;
    const staging = await server((request, response) =>
      answer(
        request.headers.authorization === `Basic ${btoa(`ann:it's $(a)`)}` ? 200 : 401,
        {},
        'Home',
      )(request, response),
    );
    const cwd = folder({ 'my docs/a.md': '[a](gone.md)' });
    const GITHUB_ACTION_PATH = checkout();
    const step = (index, HREFLINT_ARGS = '', HREFLINT_BASIC_AUTH = '') =>
      exitCodeOf('bash', ['-eo', 'pipefail', '-c', steps[index].run], cwd, {
        GITHUB_ACTION_PATH,
        HREFLINT_ARGS,
        HREFLINT_BASIC_AUTH,
      });
    expect(await step(0)).toBe(0);
    expect(await step(1, `check "my docs"\n  --no-report --exclude '$(touch ran)'`)).toBe(1);
    expect(await step(1, `crawl ${staging.origin} --no-report`, `ann:it's $(a)`)).toBe(0);
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  },
  INSTALLING_MS,
);

testWith('pre-commit')(
  'the real pre-commit installs the hooks, and they stop a commit that deletes a linked page',
  async () => {
    const [repo, cwd] = [checkout(), folder({ 'a.md': '[b](b.md)', 'b.md': '# B' })];
    const rev = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repo }).toString().trim();
    const hooks = [{ id: 'hreflint' }, { id: 'hreflint-all', stages: ['manual'] }].map((hook) => ({
      ...hook,
      language_version: 'system',
    }));
    writeFileSync(join(cwd, '.pre-commit-config.yaml'), JSON.stringify({ repos: [{ repo, rev, hooks }] }));
    const env = { PRE_COMMIT_HOME: folder() };
    const sh = (command) => exitCodeOf('sh', ['-c', command], cwd, env);
    const commit = 'git add -A && git -c user.name=test -c user.email=test@example.com commit -m test';
    expect([
      await sh(`git init -q && pre-commit install && ${commit}`),
      await sh(`rm b.md && ${commit}`),
      await sh(`${commit} --no-verify && echo Text >> a.md && ${commit}`),
      await sh('pre-commit run --all-files --hook-stage manual hreflint-all'),
    ]).toEqual([0, 1, 0, 1]);
  },
  INSTALLING_MS,
);
