import { percentEncode } from '../../uri/percent.js';

// A URL that holds a secret must be requested as the site spelt it, maybe by another process on another day. So a
// label says how: `5a12b1` is the secret from index 5, twelve characters as they are and then one encoded.

const twice = (escapes: string): string => escapes.replaceAll('%', '%25');
const FORMS: Record<string, (character: string) => string> = {
  a: String,
  b: percentEncode,
  c: (character) => percentEncode(character).toLowerCase(),
  d: (character) => twice(percentEncode(character)),
  e: (character) => twice(percentEncode(character).toLowerCase()),
  f: (character) => character.replace(' ', '+'),
  g: (character) => character.replace(' ', '%2B'),
  h: (character) => character.replace('+', '%20'),
  i: (character) => character.toLowerCase(),
  j: (character) => character.toUpperCase(),
};

function formsOf(piece: string, written: string): string | undefined {
  let forms = '';
  let at = 0;
  for (const character of piece) {
    const [best] = Object.entries(FORMS)
      .map(([form, spell]) => ({ form, text: spell(character) }))
      .filter(({ text }) => written.startsWith(text, at))
      .sort((a, b) => b.text.length - a.text.length);
    if (!best) return undefined;
    forms += best.form;
    at += best.text.length;
  }
  return at === written.length ? forms : undefined;
}

/** How the part of `secret` between two indexes becomes `written` or, failing that, what a server reads the same. */
export function spellingOf(secret: string, [from, to]: [number, number], written: string): string {
  const piece = secret.slice(from, to);
  const forms =
    (piece === written ? undefined : formsOf(piece, written)) ??
    Array.from(piece, (character) => (piece === written || /[\w.~-]/.test(character) ? 'a' : 'b')).join('');
  return from + forms.replace(/(.)\1*/g, (run, form: string) => form + run.length);
}

export function spell(secret: string, spelling: string): string {
  const forms = spelling.replace(/^\d+/, '').matchAll(/([a-z])(\d+)/g);
  const characters = [...secret.slice(parseInt(spelling))];
  return Array.from(forms, ([, form = '', times]) =>
    characters
      .splice(0, Number(times))
      .map((character) => FORMS[form]?.(character) ?? character)
      .join(''),
  ).join('');
}
