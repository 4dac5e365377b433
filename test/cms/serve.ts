import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { HOME } from './sites.js';

const SCRIPT = join(process.env.HREFLINT_SHARED ?? '../shared', 'scripts/real-cms');

const realCms = (command: string) => void execFileSync(SCRIPT, [HOME, command], { stdio: 'ignore' });

/** Starts both sites with fresh content, and stops them after the suite. */
export default function serve() {
  realCms('stop');
  rmSync(join(HOME, 'site'), { recursive: true, force: true });
  realCms('start');
  return () => realCms('stop');
}
