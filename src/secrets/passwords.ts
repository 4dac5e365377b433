const BEFORE_PASSWORD = String.raw`(?<=(?:[/\\]{2}|https?:\/?)[^/\\?#:\s[]{0,200}:)(?![/\\])`;
const PASSWORD = new RegExp(
  [
    String.raw`${BEFORE_PASSWORD}[^/\\?#]{1,5000}(?=@)`,
    // One with a raw delimiter in it. What follows a colon and starts like a port is none.
    String.raw`${BEFORE_PASSWORD}(?!\d*[/\\?#]|[{$])(?! )[^\r\n@]{1,200}(?=@)`,
    // In a URL that is encoded as a whole.
    String.raw`(?<=%2F%2F(?:(?!%2F|%3A)[^/\s]){0,200}%3A)(?:(?!%2F)[^/\s]){1,5000}(?=%40)`,
  ].join('|'),
  'gi',
);
const MASK = '***';

function mayHoldPassword(text: string): boolean {
  return text.includes('@') || text.includes('%40');
}

/** `https://ann:secret@host/` becomes `https://ann:***@host/`, anywhere in a text. */
export function maskPasswords(text: string): string {
  return mayHoldPassword(text) ? text.replace(PASSWORD, MASK) : text;
}

/** A part of a text that no output may show, and what stands in its place. */
export interface Hidden {
  start: number;
  end: number;
  label: string;
}

/** Where the character at `index` stands once `hidden`, which is in order, is replaced. */
export function indexAfter(hidden: Hidden[], index: number): number {
  let shift = 0;
  for (const { start, end, label } of hidden) {
    if (index <= start) break;
    if (index < end) return start + shift;
    shift += label.length - (end - start);
  }
  return index + shift;
}

export function passwordsIn(text: string): Hidden[] {
  if (!mayHoldPassword(text)) return [];
  return Array.from(text.matchAll(PASSWORD), ({ 0: { length }, index: start }) => ({
    start,
    end: start + length,
    label: MASK,
  }));
}

/** Replaces each of `hidden`, which is in order, with its label. */
export function withLabels(text: string, hidden: Hidden[]): string {
  let labelled = '';
  let from = 0;
  for (const { start, end, label } of hidden) {
    labelled += text.slice(from, start) + label;
    from = end;
  }
  return labelled + text.slice(from);
}
