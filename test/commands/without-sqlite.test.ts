import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, hreflint, links, site } from '../support/index.js';

/** This hides libsql's native part, as on a platform for which it has none. */
const NO_BUILD = `const Module = require('node:module');
const load = Module._load;
Module._load = (name, ...rest) => load(name.startsWith('@libsql/') ? 'no-such-build' : name, ...rest);`;

test('where libsql has no build, only what needs it is refused, with the cause', async () => {
  const cwd = folder({ 'hide.cjs': NO_BUILD, 'site/index.html': links('/'), 'plan.csv': '/a,/b' });
  const { origin } = await site({ '/': 'Home' });
  const run = (command) =>
    hreflint(command.split(' '), { cwd, env: { NODE_OPTIONS: `--require ${join(cwd, 'hide.cjs')}` } });
  for (const command of [
    'check site',
    `crawl ${origin}`,
    'url explain /a',
    'redirects export plan.csv --as nginx',
  ])
    expect(await run(command), command).toMatchObject({ code: 0 });
  for (const command of ['list plan.csv --column 1', `crawl ${origin} --state s.db`])
    expect(await run(command), command).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('libsql could not be loaded'),
    });
});
