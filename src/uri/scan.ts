import type { Parts } from './split.js';

// Matches the ASCII characters that RFC 3986, 2 never allows, and the delimiters that it allows in one place only.
const SUSPECT = /[\0- "<>\\^`{|}\x7f[\]#@]/g;
// RFC 3986, 3.2.2, with the zone of RFC 6874.
const IP_LITERAL = /^\[(?:[\da-f.]*:[\da-f:.]*(?:%25[\w.~%-]+)?|v[\da-f]+\.[\w.~!$&'()*+,;=:-]+)\]$/i;

/** RFC 3986, 2.1: a `%` that two hexadecimal digits do not follow. */
export const STRAY_PERCENT = /%(?![\da-f]{2})/gi;

/** Returns the index of each ASCII character that is not allowed at its position in the URL. */
export function invalidCharacters(url: string, parts: Parts): number[] {
  const found: number[] = [];
  const hasIpLiteral = parts.host !== undefined && IP_LITERAL.test(parts.host);
  let atSigns = 0;
  SUSPECT.lastIndex = 0;
  while (SUSPECT.test(url)) {
    const index = SUSPECT.lastIndex - 1;
    const character = url[index];
    if (character === '#' && index === parts.fragmentStart - 1) continue;
    if (character === '@' && (index >= parts.pathStart || ++atSigns === 1)) continue;
    if (hasIpLiteral && index >= parts.hostStart && index < parts.pathStart && /[[\]]/.test(character ?? ''))
      continue;
    found.push(index);
  }
  return found;
}
