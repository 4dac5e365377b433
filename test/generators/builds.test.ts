// Builds each site with its real generator. HREFLINT_GENERATORS names a folder that scripts/install-generators.sh filled.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../src/index.js';
import { folder } from '../support/index.js';
import { numbered, SITES } from './verdicts.js';

const installed = process.env.HREFLINT_GENERATORS!;

test.each(SITES.filter(({ build }) => build))(
  'each link of the $name site gets the same verdict from its build',
  async (site) => {
    const { files, expected, verdictsIn } = numbered(site);
    const { command, output, base = '/' } = site.build!;
    // Node finds a generator's packages in the folder above the site.
    const home = existsSync(join(installed, site.name)) ? join(installed, site.name) : installed;
    const root = mkdtempSync(join(home, 'site-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    cpSync(folder({ 'package.json': '{}', ...files }), root, { recursive: true });
    const PATH = [join(home, 'node_modules/.bin'), join(installed, 'env/bin'), process.env.PATH].join(
      delimiter,
    );
    const env = { HOME: process.env.HOME, PATH, ASTRO_TELEMETRY_DISABLED: '1', NO_UPDATE_NOTIFIER: '1' };
    execSync(command, { cwd: root, env, stdio: 'pipe' });
    const report = await check(join(root, output), { base_url: `https://example.com${base}` });
    expect(verdictsIn(report, root)).toEqual(expected);
  },
  300_000,
);
