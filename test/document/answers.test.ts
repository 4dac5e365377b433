import { once } from 'node:events';
import { createServer } from 'node:net';
import zlib from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { headerLinks } from '../../src/document/extract/headers.js';
import { crawl } from '../../src/index.js';
import { seededJar } from '../../src/document/load/cookie-file.js';
import { answer, links, pageAt, site } from '../support/index.js';

test('a compressed body is read, and one that is cut short is not', async () => {
  const page = links('/', ...Array.from({ length: 200 }, (_, index) => `https://example.org/${index ** 3}`));
  const gzip = zlib.gzipSync(page);
  const bodies = {
    '/whole': ['gzip', gzip],
    '/deflate': ['deflate', zlib.deflateSync(page)],
    '/cut': ['gzip', gzip.subarray(0, -40)],
    // One raw block that holds “<p>”.
    '/zstd': ['zstd', Buffer.from('28b52ffd2003190000' + '3c703e', 'hex')],
  };
  const routes = Object.entries(bodies).map(([path, [coding, body]]) => [
    path,
    answer(200, { 'content-encoding': coding }, body),
  ]);
  const report = await crawl(
    (await site({ '/': links(...Object.keys(bodies)), ...Object.fromEntries(routes) })).origin,
  );
  expect(
    Object.keys(bodies).map(
      (path) => pageAt(report, path).cause_code ?? pageAt(report, path).observed!.url_count,
    ),
  ).toEqual([201, 201, 'damaged_compression', 'zstdDecompress' in zlib ? 0 : 'needs_zstd']);
});

test.each([
  ['HTTP/1.1 200 OK\r\nBad Name: x\r\n\r\n', 'Invalid header token'],
  ['HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n', 'a status 100'],
])('a malformed answer is called so (%#)', async (text, reason) => {
  const raw = createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(text)));
  onTestFinished(() => void raw.close());
  await once(raw.listen(0, '127.0.0.1'), 'listening');
  const { run } = await crawl(`http://127.0.0.1:${raw.address().port}/`, { ignore_robots: true, retries: 0 });
  expect(run.untrusted).toEqual([expect.stringMatching(`not valid HTTP.*${reason}`)]);
});

test('a Link header keeps each entry, whatever its parameters', () => {
  const link =
    '</f.woff>; rel=preload; crossorigin, </a,b>; REL="Canonical"; title="x, <y>; rel=next", </de>;rel=alternate;hreflang=de;rel=next';
  expect(headerLinks({ link }).map(({ written, role, hreflang }) => [written.text, role, hreflang])).toEqual([
    ['/f.woff', 'asset', undefined],
    ['/a,b', 'canonical', undefined],
    ['/de', 'hreflang', 'de'],
  ]);
});

test.each([
  ['a.example\tFALSE\t/\tFALSE\t\tsid\tone two', 'sid=one two'],
  ['a.example\tFALSE\t/\tFALSE\t\t1234\t5678', '1234=5678'],
  ['a.example\tFALSE\t/\tFALSE\t0\tsid\t', 'sid='],
  ['a.example  FALSE  /  FALSE    sid  abc', 'sid=abc'],
  ['a.example  FALSE  /  FALSE  1893456000  sid  abc', 'sid=abc'],
])('the cookies.txt line %j sends %s', (line, sent) => {
  expect(seededJar(line, 'cookies.txt', ['http://a.example']).getCookieStringSync('http://a.example/')).toBe(
    sent,
  );
});
