import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folder } from './index.js';
import { nginxConfig } from './nginx-config.js';
import { freePort } from './servers.js';

// Each has the rules loaded, gives a page that names its path below /new/ and for folders, serves /about from about.html, and otherwise answers 404.

const caddyConfig = (root, port) => `{
    admin off
    auto_https off
  }
  :${port} {
    bind 127.0.0.1
    root * ${root}/www
    import ${root}/rules
    rewrite /new/* /new.html
    try_files {path} {path}.html {path}/
    file_server
  }`;

const apacheConfig = (root, port, inHtaccess) => `
  ${['mpm_event', 'authz_core', 'dir', 'mime', 'negotiation', 'alias', 'rewrite'].map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
  ServerName localhost
  Listen 127.0.0.1:${port}
  PidFile ${root}/pid
  ErrorLog ${root}/log
  TypesConfig /dev/null
  AddType text/html .html
  DocumentRoot ${root}/www
  <Directory ${root}/www>
  Options +MultiViews
  </Directory>
  AllowEncodedSlashes NoDecode
  AliasMatch ^/new/ ${root}/www/new.html
  ${process.getuid?.() === 0 ? 'User nobody\nGroup nogroup' : ''}
  ${inHtaccess ? `<Directory ${root}/www>\nAllowOverride All\n</Directory>` : `Include ${root}/rules`}`;

/** A real nginx, Apache or Caddy on loopback. Gives its origin. */
export async function webServer(
  kind: 'nginx' | 'apache' | 'htaccess' | 'caddy',
  rules: string,
): Promise<string> {
  const page = '<title>Page</title><a href="/">Home</a>';
  const root = folder({
    [kind === 'htaccess' ? 'www/.htaccess' : 'rules']: rules,
    'www/new.html': page,
    'www/about.html': page,
    'www/index.html': page,
    'www/docs/index.html': page,
  });
  chmodSync(root, 0o755);
  const port = await freePort();
  const config = join(root, 'config');
  const [text, program, ...args] = {
    nginx: [nginxConfig(root, port, rules), 'nginx', '-c', config, '-e', 'stderr'],
    caddy: [caddyConfig(root, port), 'caddy', 'run', '--adapter', 'caddyfile', '--config', config],
  }[kind] ?? [apacheConfig(root, port, kind === 'htaccess'), 'apache2', '-X', '-d', root, '-f', config];
  writeFileSync(config, text);
  const child = spawn(program, args, { env: { ...process.env, XDG_DATA_HOME: root, XDG_CONFIG_HOME: root } });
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
