/** Compares two strings in an order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Copies a substring, which would otherwise keep the whole of its page or file in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function unaccented(text: string): string {
  return text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
}
