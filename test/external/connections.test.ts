import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { answer, folder, links, occurrences, server, site } from '../support/index.js';
import { causesIn } from '../support/other-sites.js';
import { issueCertificate, openssl } from '../support/certificates.js';
import { testWith } from '../support/programs.js';

// No name is looked up for real. `rebinding` is public when it is first asked, and loopback when the connection is made.
const { failure } = vi.hoisted(() => ({
  failure: (name) =>
    Object.assign(new Error(name), { code: name.startsWith('flaky') ? 'EAI_AGAIN' : 'ENOTFOUND' }),
}));
vi.mock('node:dns/promises', () => ({
  lookup: async (name) =>
    name.startsWith('rebinding') ? [{ address: '93.184.216.34', family: 4 }] : Promise.reject(failure(name)),
}));
vi.mock('node:dns', () => ({
  lookup: (name, { all }, done) =>
    name.startsWith('rebinding')
      ? done(null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4)
      : done(failure(name)),
}));

const checked = (...urls) => check(folder({ 'index.html': links(...urls) }), { external: true, retries: 0 });

test('a name that turns private after it was checked gets no connection', async () => {
  const inside = await site({ '*': 'secret' });
  const report = await checked(`http://rebinding.example:${inside.port}/`);
  expect([Object.values(causesIn(report)), inside.requests]).toEqual([['private_address'], []]);
});

test('a host that does not exist is broken, and a lookup that fails is not', async () => {
  expect(occurrences(await checked('http://gone.example/'), 'broken_external_link')).toMatchObject([
    { note: 'no such host' },
  ]);
  expect(causesIn(await checked('http://flaky.example/'))).toEqual({
    'http://flaky.example/': 'lookup_failed',
  });
});

test('when no host exists, none is called broken', async () => {
  const { run, findings } = await checked('http://gone.example/', 'http://also-gone.example/');
  expect([run.exit_code, findings]).toEqual([3, []]);
});

testWith('openssl')(
  'a certificate that is expired or for another host is broken, and a missing intermediate is not',
  async () => {
    const cwd = folder();
    issueCertificate(cwd, 'ca');
    issueCertificate(cwd, 'between', { by: 'ca', ip: '127.0.0.1' });
    issueCertificate(cwd, 'chainless', { by: 'between', ip: '127.0.0.1' });
    issueCertificate(cwd, 'foreign', { by: 'ca', ip: '127.0.0.2' });
    issueCertificate(cwd, 'expired', { ip: '127.0.0.1' });
    openssl(cwd, 'x509 -in expired.pem -out expired.pem -CA ca.pem -CAkey ca.key -days -1');
    const [expired, foreign, chainless] = await Promise.all(
      ['expired', 'foreign', 'chainless'].map((name) => {
        const [key, cert] = ['key', 'pem'].map((type) => readFileSync(join(cwd, `${name}.${type}`)));
        return server(answer(200), createServer({ key, cert }), 'https');
      }),
    );

    const own = await site({ '/': links(expired.origin, foreign.origin, chainless.origin) });
    const report = await crawl(own.origin, { external: true, insecure: true, ca_file: join(cwd, 'ca.pem') });
    expect(occurrences(report, 'broken_external_link').map(({ note }) => note)).toEqual([
      'an expired certificate',
      'a certificate for another host',
    ]);
    expect(Object.values(causesIn(report))).toEqual(['incomplete_chain']);
  },
);
