import transliterate from '@sindresorhus/transliterate';
import anyAscii from 'any-ascii';
import { UserError } from '../errors.js';

/** A hyphenated, lower-case path segment, in the text's own script unless `ascii` is set. */
export function slugify(text: string, { ascii = false }: { ascii?: boolean } = {}): string {
  // U+200C is part of Persian words.
  const words =
    text
      .normalize('NFC')
      .replace(/(?<=\p{L})['’](?=\p{L})/gu, '')
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c]*/gu) ?? [];
  // The first library knows conventions such as ü to ue; the second covers every other script.
  const spelt = ascii ? words.map((word) => anyAscii(transliterate(word)).replace(/[^a-z\d]/gi, '')) : words;
  const slug = spelt.filter(Boolean).join('-').toLowerCase();
  if (slug === '') throw new UserError('The text has no letters or digits to make a slug of.');
  return slug;
}
