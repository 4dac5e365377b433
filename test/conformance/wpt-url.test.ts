import { expect } from 'vitest';
import { lintUrl } from '../../src/index.js';
import { withQueryIn } from '../../src/uri/query-encoding.js';
import { parseAsBrowser } from '../../src/uri/resolve.js';
import { conforms, json } from './shared.js';

const casesOf = (name) => json(`corpora/wpt-url/${name}.json`).filter((entry) => typeof entry === 'object');

// hreflint resolves with Node's URL, so these are where Node 20 lags the standard. A later Node has fewer.
const DIFFERENCES: [reason: string, input: RegExp, cases: number][] = [
  [
    'the last space of an opaque path is not encoded; such URLs are never requested',
    /^non-special:opaque/,
    5,
  ],
  ['a label that starts with xn-- but is not valid Punycode is refused', /xn--/i, 15],
  ['^ in a path is not encoded; a server decodes both to the same', /^\w+:\/\/host\/ !"/, 2],
  ['the IDNA tables predate Unicode 16', /[\u180e\u206b\u04c0\u{2f868}\u2183\u1e9e]/u, 7],
];

conforms('URLs and hosts resolve as the URL Standard says, but for the listed differences', () => {
  const differing: string[] = [
    ...casesOf('urltestdata').filter(
      ({ input, base, href }) => parseAsBrowser(input, base ?? undefined)?.href !== href,
    ),
    ...casesOf('toascii').filter(
      ({ input, output }) => (parseAsBrowser(`https://${input}/x`)?.host ?? null) !== output,
    ),
  ].map(({ input }) => input);
  expect(differing.filter((input) => !DIFFERENCES.some(([, pattern]) => pattern.test(input)))).toEqual([]);
  for (const [reason, pattern, cases] of DIFFERENCES) {
    const found = differing.filter((input) => pattern.test(input)).length;
    expect(found).toBeLessThanOrEqual(cases);
    if (found > 0) console.info(`${found} cases differ: ${reason}`);
  }
});

conforms("a query is encoded in its page's encoding", () => {
  for (const { input, output } of casesOf('percent-encoding')) {
    for (const [encoding, query] of Object.entries(output)) {
      expect(
        parseAsBrowser(withQueryIn(encoding.toUpperCase(), `/?${input}`), 'https://example.com/')?.search,
        encoding,
      ).toBe(`?${query}`);
    }
  }
});

conforms('no input of the corpus makes a rule throw', () => {
  for (const { input } of casesOf('urltestdata'))
    expect(() => lintUrl(input, { page: 'https://example.com/' })).not.toThrow();
});
