import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folder } from './index.js';
import { freePort } from './servers.js';

// Each has the rules loaded, gives a page that names its path below /new/ and for folders, and otherwise answers 404.

const nginxConfig = (root, port) => `
  daemon off; master_process off; pid ${root}/pid; error_log stderr; events {}
  http {
    access_log off; default_type text/html;
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${root};`).join(' ')}
    server {
      listen 127.0.0.1:${port}; root ${root}/www;
      include ${root}/rules;
      location /new/ { try_files /new.html =404; }
    }
  }`;

const apacheConfig = (root, port, inHtaccess) => `
  ${['mpm_event', 'authz_core', 'dir', 'mime', 'alias', 'rewrite'].map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
  ServerName localhost
  Listen 127.0.0.1:${port}
  PidFile ${root}/pid
  ErrorLog ${root}/log
  TypesConfig /dev/null
  AddType text/html .html
  DocumentRoot ${root}/www
  AllowEncodedSlashes NoDecode
  AliasMatch ^/new/ ${root}/www/new.html
  ${process.getuid?.() === 0 ? 'User nobody\nGroup nogroup' : ''}
  ${inHtaccess ? `<Directory ${root}/www>\nAllowOverride All\n</Directory>` : `Include ${root}/rules`}`;

/** A real nginx or Apache on loopback. Gives its origin. */
export async function webServer(kind: 'nginx' | 'apache' | 'htaccess', rules: string): Promise<string> {
  const page = '<title>Page</title><a href="/">Home</a>';
  const root = folder({
    [kind === 'htaccess' ? 'www/.htaccess' : 'rules']: rules,

    'www/new.html': page,
    'www/index.html': page,
    'www/docs/index.html': page,
  });
  chmodSync(root, 0o755);
  const port = await freePort();
  const config = join(root, 'config');
  writeFileSync(
    config,
    kind === 'nginx' ? nginxConfig(root, port) : apacheConfig(root, port, kind === 'htaccess'),
  );
  const child =
    kind === 'nginx'
      ? spawn('nginx', ['-c', config, '-e', 'stderr'])
      : spawn('apache2', ['-X', '-d', root, '-f', config]);
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitFor(
    async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect').catch(() =>
        Promise.reject(new Error(`${kind} did not start: ${errors}`)),
      );
      socket.destroy();
    },
    { timeout: 10_000 },
  );
  return `http://127.0.0.1:${port}`;
}
