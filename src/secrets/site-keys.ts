import type { Hidden } from './passwords.js';
import type { PlainText } from './plain-text.js';

const KEY_NAMES = [
  'key(?:id)?',
  'token',
  'sectok',
  'secret',
  'sig(?:nature)?',
  'hmac',
  'auth',
  'credential',
  'pass(?:wd|word)?',
  'pwd',
  'nonce',
  '[cx]srf',
  'jwt',
  'sess(?:ion)?[_-]?(?:id)?',
  'sid',
];
const KEY_PARAMETER = new RegExp(
  String.raw`(?<=[?&;#][\w.[-]{0,40}?(${KEY_NAMES.join('|')})\]?=)[^&;#?"'<>]+`,
  'g',
);
const WORDS =
  /^(?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,15}|\d{1,7})(?:[-_.+/](?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,15}|\d{1,7}))*$/u;
const SHORTEST_KEY = 8;

/**
 * Finds the keys that a site writes into the links of a visitor who has logged in, such as a private feed's.
 * A value that is made of words, as in `?key=PROJ-12` or `?sort_key=published_at`, is not a key.
 */
export function* siteKeysIn(written: string, plain: PlainText): Generator<Hidden> {
  for (const { 0: found, 1: name = '', index } of plain.text.matchAll(KEY_PARAMETER)) {
    const [start, end] = plain.spanOf(index, index + found.length);
    const [value = ''] = /^[^\s\\]*/.exec(written.slice(start, end)) ?? [];
    if (value.length >= SHORTEST_KEY && !WORDS.test(value) && !value.startsWith('REDACTED-'))
      yield { start, end: start + value.length, label: `REDACTED-${name.replace('-', '_')}-` };
  }
}
