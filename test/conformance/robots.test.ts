import { expect } from 'vitest';
import { parseRobots } from '../../src/crawl/robots-rules.js';
import { decode } from '../../src/document/load/loaded.js';
import { pathAndQuery } from '../../src/uri/resolve.js';
import { conforms, json } from './shared.js';

/** Where the corpus expects what RFC 9309 does not say. */
const DIFFERENCES = [
  // 2.2.2: non-ASCII characters are percent-encoded before the comparison, in the rule and in the URL.
  'non-ascii-paths.textproto http://foo.bar/foo/bar/ツ',
  'non-ascii-paths.textproto http://foo.bar/foo/bar/ツ',
  // 2.2.2: escapes of unreserved characters are decoded before it.
  'non-ascii-paths.textproto http://foo.bar/foo/bar/baz',
];

conforms('the robots.txt matcher passes the STANDARD cases, but for the listed ones', () => {
  const differing: string[] = [];
  let cases = 0;
  for (const { file, robotstxt_base64, expectations } of json(
    'corpora/robotstxt-spec-test/correctness.json',
  )) {
    const { text } = decode({ kind: 'robots', bytes: Buffer.from(robotstxt_base64, 'base64') });
    for (const { url, useragent, outcome } of expectations.filter(({ type }) => type === 'STANDARD')) {
      cases++;
      const allows = parseRobots(text, useragent).allows(pathAndQuery(new URL(url).href));
      if (allows !== (outcome === 'ALLOWED')) differing.push(`${file} ${url}`);
    }
  }
  expect([cases, differing]).toEqual([124, DIFFERENCES]);
});
