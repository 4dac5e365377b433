// Serves the demo site on loopback and crawls it. Further arguments go to hreflint.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { serveFolder } from '../test/support/servers.js';

const site = await serveFolder('test/sites/demo');
const command = [
  'dist/src/cli/main.js',
  'crawl',
  site.origin,
  '--fail-on',
  'never',
  ...process.argv.slice(2),
];
const [exitCode] = await once(spawn(process.execPath, command, { stdio: 'inherit' }), 'exit');
await site.close();
process.exitCode = exitCode;
