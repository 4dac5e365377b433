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
