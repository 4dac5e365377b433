const NAMES: Record<number, string> = {
  0x09: 'tab',
  0x0a: 'line feed',
  0x0c: 'form feed',
  0x0d: 'carriage return',
  0x1b: 'escape',
  0x20: 'space',
  0x7f: 'delete',
  0xa0: 'no-break space',
  0xad: 'soft hyphen',
  0x061c: 'Arabic letter mark',
  0x2007: 'figure space',
  0x2009: 'thin space',
  0x200b: 'zero-width space',
  0x200c: 'zero-width non-joiner',
  0x200d: 'zero-width joiner',
  0x200e: 'left-to-right mark',
  0x200f: 'right-to-left mark',
  0x2028: 'line separator',
  0x2029: 'paragraph separator',
  0x202a: 'left-to-right embedding',
  0x202b: 'right-to-left embedding',
  0x202c: 'pop directional formatting',
  0x202d: 'left-to-right override',
  0x202e: 'right-to-left override',
  0x202f: 'narrow no-break space',
  0x2060: 'word joiner',
  0x2066: 'left-to-right isolate',
  0x2067: 'right-to-left isolate',
  0x2068: 'first strong isolate',
  0x2069: 'pop directional isolate',
  0x3000: 'ideographic space',
  0xfeff: 'byte order mark',
};

/**
 * Matches characters that cannot be seen, or that change how their neighbours are shown. The joiners U+200C and U+200D
 * are left out, because some words are spelt with them.
 */
export const UNSEEN = /(?![ \u200c\u200d])[\p{Cc}\p{Cf}\p{Z}\p{Cs}\ufffe\uffff]/gu;

function codePointLabel(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Returns a name for a character that cannot be seen, and any other character as it is. */
export function characterName(character: string): string {
  const name = NAMES[character.codePointAt(0) ?? 0];
  if (name) return name;
  if (/\p{Cc}/u.test(character)) return 'control character';
  if (/\p{Z}/u.test(character)) return 'typographic space';
  return character.search(UNSEEN) === 0 ? 'invisible character' : character;
}

/** Returns a character or its name, followed by its code point, such as `| U+007C` or `space U+0020`. */
export function describeCharacter(character: string): string {
  return `${characterName(character)} ${codePointLabel(character)}`;
}

/**
 * Makes text safe to print. Each invisible character, such as the one that starts a terminal escape sequence, is
 * replaced with a label like `<U+001B>`.
 */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => `<${codePointLabel(character)}>`);
}

/** Matches a capital letter, but not the hexadecimal digits of an escape such as `%C3`. */
export const CAPITAL = /(?<!%[\da-fA-F]?)[A-Z]|(?<=%[\da-fA-F]?)[G-Z]/;

export function hasCapitals(path: string): boolean {
  return CAPITAL.test(path);
}
