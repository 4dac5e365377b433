import fc from 'fast-check';

export const SEEDED = { seed: 3986, numRuns: 3000 };

const PIECES = [
  ...'/ / / ? # & = : @ . .. - _ + ; , % %2 %20 %25 %2F %2f %41 %7e %c3%a9 %C3 %FC %2E %E2%80%8B [ ] { } | \\ ^ " \' < > ( ) ` a b A 1 www example.com x.org é 杂 🦙 &amp; utm_source'.split(
    ' ',
  ),
  ...[' ', '\t', '\n', '\0', '\x1b', '\u00a0', '\u200b', '\u202e', '\ud800', 'e\u0301'],
];

/** Strings that look enough like URLs to reach every branch. */
export const urlLike = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '/',
      '//',
      'https://',
      'https://example.com/',
      'HTTP://Example.com:80',
      'mailto:',
      'tel:',
      'http://[::1]',
    ),
    fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }),
  )
  .map(([start, pieces]) => start + pieces.join(''));
