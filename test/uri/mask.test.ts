import { expect, test } from 'vitest';
import { maskPasswords } from '../../src/secrets/passwords.js';

test.each([
  ['https://ann:p@ss@example.com/', 'https://ann:***@example.com/'],
  ['https://ann:pa/ss#1@example.com/', 'https://ann:***@example.com/'],
  [`https://token:${'x'.repeat(2000)}@example.com/`, 'https://token:***@example.com/'],
  ['https:/ann:secret@example.com', 'https:/ann:***@example.com'],
  ['redis://:secret@example.com', 'redis://:***@example.com'],
  ['/out?to=https%3A%2F%2Fann%3Asecret%40example.com', '/out?to=https%3A%2F%2Fann%3A***%40example.com'],
])('a password is masked (%#)', (text, masked) => {
  expect(maskPasswords(text)).toBe(masked);
});

test.each([
  'https://example.com:8080/@team',
  'http://[::1]/@team',
  'mailto:ann@example.com',
  'https://example.com/a:b@c',
])('%s has none', (text) => {
  expect(maskPasswords(text)).toBe(text);
});
