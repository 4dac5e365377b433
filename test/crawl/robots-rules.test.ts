import { expect, test } from 'vitest';
import { parseRobots } from '../../src/crawl/robots-rules.js';

test.each([
  ['Disallow: /bar', '/%62ar', false],
  ['Disallow: /*?f[', '/a?f%5B0%5D=1', false],
  ['Disallow: /a%2Ab', '/a*b', false],
  ['Disallow: /a%2Ab', '/axb', true],
  ['Disallow: /ü', '/%c3%bc', false],
  ['Disallow: /*.pdf$', '/a.pdf.pdf', false],
  ['Disallow: /*.pdf$', '/a.pdf?x', true],
  ['Disallow: /a\nAllow: /a', '/a', true],
  ['Allow: /\nDisallow: /a', '/a/b', false],
  ['Sitemap: /s.xml\nUser-agent: other\nDisallow: /', '/a', false],
  ['Disallow: /\nUser-agent: HrefLint/1.0', '/a', true],
  ['Disallow: /', '/robots.txt', true],
  [`Disallow: /${'*a'.repeat(50)}b`, `/${'a'.repeat(500)}`, true],
])('%j allows %s: %s', (rules, path, allowed) => {
  expect(parseRobots(`User-agent: *\n${rules}`, 'hreflint').allows(path)).toBe(allowed);
});
