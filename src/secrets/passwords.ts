const BEFORE_PASSWORD = String.raw`(?<=(?:[/\\]{2}|https?:\/?)[^/\\?#:\s[]{0,200}:)(?![/\\])`;
const PASSWORD = new RegExp(
  [
    String.raw`${BEFORE_PASSWORD}[^/\\?#]{1,5000}(?=@)`,
    // This matches a password that holds an unencoded delimiter. Text after the colon that looks like a port is skipped.
    String.raw`${BEFORE_PASSWORD}(?!\d*[/\\?#]|[{$])(?! )[^\r\n@]{1,200}(?=@)`,
    // This matches a password in a URL that is percent-encoded as a whole.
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

/** A part of a text that no output may show, and the label that replaces it. */
export interface Hidden {
  start: number;
  end: number;
  label: string;
}

/**
 * Returns the index that the character at `index` will have once the spans in `hidden`, which are sorted, are replaced.
 */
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

/** Replaces each span in `hidden` with its label. The spans must be sorted. */
export function withLabels(text: string, hidden: Hidden[]): string {
  let labelled = '';
  let from = 0;
  for (const { start, end, label } of hidden) {
    labelled += text.slice(from, start) + label;
    from = end;
  }
  return labelled + text.slice(from);
}
