import { closest, distance as levenshtein } from 'fastest-levenshtein';

/** Returns the number of edits between two texts. The type is spelt out because the package is not installed with ours. */
export const distance: (a: string, b: string) => number = levenshtein;

/** Returns the message for a name that is not one of `valid`. */
export function unknownName(kind: string, name: string, valid: readonly string[]): string {
  if (valid.length === 0) return `unknown ${kind} "${name}". There are none here.`;
  const plain = name.toLowerCase().replaceAll('-', '_');
  const nearest = valid.find((candidate) => candidate === plain) ?? closest(plain, valid);
  return `unknown ${kind} "${name}". The nearest valid one is "${nearest}".`;
}
