import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer, audited, folder, links, routed, server } from '../support/index.js';
import { causesIn } from '../support/other-sites.js';

/** This resolver looks nothing up. It reports each name that it is asked for. */
const STUB_RESOLVER = `const dns = require('node:dns');
const refuse = (name) => (console.error('looked up', name), Object.assign(new Error(name), { code: 'ENOTFOUND' }));
dns.lookup = (name, ...rest) => rest.at(-1)(refuse(name));
dns.promises.lookup = async (name) => Promise.reject(refuse(name));
require('node:module').syncBuiltinESMExports();`;

async function behindProxy(urls, routes, env = (proxy) => ({ HTTP_PROXY: proxy.origin })) {
  const proxy = await server(routed(routes));
  const cwd = folder({ 'site/index.html': links(...urls), 'stub.cjs': STUB_RESOLVER });
  const options = { cwd, env: { ...env(proxy), NODE_OPTIONS: `--require ${join(cwd, 'stub.cjs')}` } };
  return { ...(await audited(['check', 'site', '--external'], options)), proxy };
}

test('behind a proxy no name is looked up, and private addresses and local names are still refused', async () => {
  const local = ['http://10.0.0.1/', 'http://printer.local/', 'http://db.internal/', 'http://wiki:8080/'];
  const { report, stderr, proxy } = await behindProxy(['http://tea.example/', ...local], { '*': 'A page' });
  expect(stderr).not.toContain('looked up');
  expect(proxy.paths()).toEqual(['http://tea.example/']);
  expect(causesIn(report)).toEqual(Object.fromEntries(local.map((url) => [url, 'private_address'])));
});

test('a proxy may be named without its scheme, and passes large headers', async () => {
  const routes = { '*': answer(200, { 'content-security-policy': 'a'.repeat(20_000) }, 'A page') };
  const { report } = await behindProxy(['http://tea.example/'], routes, ({ port }) => ({
    HTTP_PROXY: `127.0.0.1:${port}`,
  }));
  expect(report.summary.external).toMatchObject({ fine: 1, unverified: 0 });
});
