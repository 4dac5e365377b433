import anyAscii from 'any-ascii';
import { UserError } from '../errors.js';

/** German writes an umlaut as two letters, where any-ascii only drops its dots. */
function toAscii(word: string): string {
  return anyAscii(word.replace(/[äöü]/gi, '$&e')).replace(/[^a-z\d]/gi, '');
}

/** Returns a hyphenated, lower-case path segment, in the text's own script unless `ascii` is set. */
export function slugify(text: string, { ascii = false }: { ascii?: boolean } = {}): string {
  // U+200C is part of Persian words.
  const words =
    text
      .normalize('NFC')
      .replace(/(?<=\p{L})['’](?=\p{L})/gu, '')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c]*/gu) ?? [];
  const spelt = ascii ? words.map(toAscii) : words;
  const slug = spelt.filter(Boolean).join('-').toLowerCase();
  if (slug === '') throw new UserError('The text has no letters or digits to make a slug of.');
  return slug;
}
