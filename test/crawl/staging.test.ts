import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer as createHttpServer, request as forward } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, createServer as createTcpServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { crawl } from '../../src/index.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  outcomes,
  redirect,
  routed,
  server,
  site,
  urlsWith,
} from '../support/index.js';
import { issueCertificate } from '../support/certificates.js';

/** A private CA, and a certificate from it for 127.0.0.1. */
function certificates() {
  const cwd = folder();
  issueCertificate(cwd, 'ca');
  issueCertificate(cwd, 'site', { by: 'ca', ip: '127.0.0.1' });
  return {
    caFile: join(cwd, 'ca.pem'),
    key: readFileSync(join(cwd, 'site.key')),
    cert: readFileSync(join(cwd, 'site.pem')),
  };
}

/** A proxy that tunnels and forwards to one loopback port, whatever host is asked for. */
async function proxyTo(port) {
  const tunnels: string[] = [];
  const listener = createHttpServer().on('connect', (request, client) => {
    tunnels.push(request.url!);
    const upstream = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    upstream
      .on('error', () => {})
      .pipe(client.on('error', () => {}))
      .pipe(upstream);
  });
  const proxy = await server((request, response) => {
    const { pathname: path, host } = new URL(request.url!);
    forward({ port, host: '127.0.0.1', path, headers: { host } }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    ).end();
  }, listener);
  return { ...proxy, tunnels };
}

test('TLS from a private CA needs the CA file or --insecure, also through a proxy', async () => {
  const { caFile, ...tls } = certificates();
  const { origin, port } = await server(routed({ '/': '' }), createHttpsServer(tls), 'https');
  expect(await hreflint(['crawl', origin])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--ca-file'),
  });
  expect((await hreflint(['crawl', origin, '--ca-file', caFile])).code).toBe(0);
  const another = certificates().caFile;
  expect(
    (await hreflint(['crawl', origin, '--ca-file', another], { env: { NODE_EXTRA_CA_CERTS: caFile } })).code,
  ).toBe(0);
  expect((await hreflint(['crawl', origin, '--insecure'])).code).toBe(0);

  const proxy = await proxyTo(port);
  expect(
    (await hreflint(['crawl', origin, '--ca-file', caFile], { env: { HTTPS_PROXY: proxy.origin } })).code,
  ).toBe(0);
  expect(proxy.tunnels).toContain(`127.0.0.1:${port}`);
});

test('the scope follows a redirect to www., where secrets do not go; NO_PROXY is honoured', async () => {
  const served = await server((request, response) =>
    (request.headers.host!.startsWith('www.')
      ? routed({ '/': links('/a'), '/a': '' })
      : redirect(`http://www.${request.headers.host}${request.url}`))(request, response),
  );
  const proxy = await proxyTo(served.port);
  const env = { HTTP_PROXY: proxy.origin };
  const { report } = await audited(['crawl', `http://localhost:${served.port}/`, '--header', 'X-Key: k'], {
    env,
  });
  expect(report.summary.pages_checked).toBe(2);
  expect(proxy.requests.filter(({ url, headers }) => url.includes('//www.') === 'x-key' in headers)).toEqual(
    [],
  );

  proxy.requests.length = 0;
  expect(
    (await hreflint(['crawl', (await site({ '/': '' })).origin], { env: { ...env, NO_PROXY: '127.0.0.1' } }))
      .code,
  ).toBe(0);
  expect(proxy.requests).toEqual([]);
});

test('the scope and the secrets follow a redirect to https', async () => {
  const { caFile, ...tls } = certificates();
  const locked = (request, response) =>
    (request.headers.authorization ? routed({ '/': links('/a'), '/a': '' }) : answer(401))(request, response);
  const secure = await server(locked, createHttpsServer(tls));
  const plain = await server((request, response) =>
    redirect(`https://${request.headers.host}${request.url}`)(request, response),
  );
  // One port for both schemes: a TLS handshake starts with byte 22.
  const both = createTcpServer((client) =>
    client
      .on('error', () => {})
      .once('data', (first) => {
        const upstream = connect(first[0] === 22 ? secure.port : plain.port, '127.0.0.1').on(
          'error',
          () => {},
        );
        upstream.write(first);
        client.pipe(upstream).pipe(client);
      }),
  );
  await once(both.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void both.close());
  const { code, report } = await audited([
    'crawl',
    `http://127.0.0.1:${(both.address() as AddressInfo).port}/`,
    '--basic-auth',
    'a:b',
    '--ca-file',
    caFile,
  ]);
  expect([code, report.summary.pages_checked]).toEqual([0, 2]);
});

test('secrets get into staging, and into no output or state, even when the site echoes them', async () => {
  const secrets = { PASSWORD: 'pa55-word', KEY: 'preview-key-123456' };
  const token = Buffer.from(`ann:${secrets.PASSWORD}`).toString('base64');
  const pages = routed({
    '/': `<title>${secrets.KEY}</title>${links(`/a b?key=${secrets.KEY}&sid=cookie-value-42`)}`,
    [`/a%20b?key=${secrets.KEY}&sid=cookie-value-42`]: '',
  });
  const served = await server((request, response) => {
    const { authorization, cookie, 'x-key': key } = request.headers;
    (authorization === `Basic ${token}` && key === secrets.KEY && cookie === 'sid=cookie-value-42'
      ? pages
      : answer(401))(request, response);
  });
  const config =
    'basic_auth: ann:${PASSWORD}\nheaders:\n  X-Key: ${KEY}\ncookie_file: cookies.txt\nstate: reports/state.db';
  const cwd = folder({ 'crawler.config.yaml': config, 'cookies.txt': 'sid=cookie-value-42' });
  const { stdout, stderr } = await hreflint(['crawl', served.origin], { cwd, env: secrets });
  expect(stdout).toContain('Checked 2 pages');
  const written = readdirSync(join(cwd, 'reports')).map((name) =>
    readFileSync(join(cwd, 'reports', name), 'latin1'),
  );
  expect(written).toHaveLength(3);
  for (const secret of [...Object.values(secrets), token, 'cookie-value-42'])
    expect([stdout, stderr, ...written].filter((text) => text.includes(secret))).toEqual([]);
});

test('credentials in the start URL are used and not shown', async () => {
  const served = await site({ '/': '' });
  const report = await crawl(served.origin.replace('//', '//ann:p%40ss@'));
  expect(served.requests[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  expect(JSON.stringify(report)).not.toContain('ann:');
});

test.each([
  '# Netscape HTTP Cookie File\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1\r\n.other.example\tTRUE\t/\tFALSE\t0\tx\t9\r\n127.0.0.1\tFALSE\t/\tFALSE\t0\tb\t2\r\n',
  '[{"name":"a","value":"1","domain":"127.0.0.1"},{"name":"b","value":"2"},{"name":"x","value":"9","domain":"other.example"}]',
  '{"cookies":[{"name":"a","value":"1"},{"name":"b","value":"2"}]}',
  'Cookie: a=1; b=2\n',
  '127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1\tLax\n127.0.0.1\tFALSE\t/\tFALSE\t0\tb\t2\tLax\n',
])('a cookie file seeds the jar, and the site can replace a cookie (%#)', async (content) => {
  const served = await site({ '/': answer(200, { 'set-cookie': 'b=3' }, links('/a')), '/a': '' });
  await crawl(served.origin, { cookie_file: join(folder({ c: content }), 'c'), find_sitemaps: false });
  expect(served.requests.map(({ headers }) => headers.cookie)).toEqual([
    ...Array(3).fill('a=1; b=2'),
    'a=1; b=3',
  ]);
});

test('mapped production URLs count as the site, and are fetched from staging', async () => {
  const production = await site({});
  const staging = await site({
    '/': `<link rel=canonical href="${production.origin}/">${links(`${production.origin}/gone`, `${production.origin}/%7Ea`)}`,
    '/sitemap.xml': `<urlset><url><loc>${production.origin}/b</loc></url></urlset>`,
    '/%7Ea': '',
    '/b': '',
  });
  const { report } = await audited([
    'crawl',
    staging.origin,
    '--map-origin',
    `${production.origin}=${staging.origin}`,
  ]);
  expect([production.requests, outcomes(report)['/b']]).toEqual([[], 'checked']);
  expect([urlsWith(report, 'broken_link'), urlsWith(report, 'encoded_unreserved')]).toEqual([
    [`${production.origin}/gone`],
    [`${production.origin}/%7Ea`],
  ]);
});
