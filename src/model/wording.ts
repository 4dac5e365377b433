export function number(value: number): string {
  return String(Math.round(value * 100) / 100).replace(/\B(?<!\.\d*)(?=(\d{3})+\b)/g, ',');
}

/** `1 page`, `1,200 pages`. */
export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A copy of a substring, which would otherwise keep the whole of its page or file in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** The same for a string that is kept for a whole run. This copy takes longer to make, and less memory. */
export function compactCopy(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}
