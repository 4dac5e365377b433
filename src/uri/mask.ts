const BEFORE_PASSWORD = String.raw`(?<=(?:[/\\]{2}|https?:\/?)[^/\\?#:\s[]{0,200}:)(?![/\\])`;
const PASSWORD = new RegExp(
  [
    String.raw`${BEFORE_PASSWORD}[^/\\?#]{1,5000}(?=@)`,
    // One with a raw delimiter in it. What follows a colon and starts like a port is none.
    String.raw`${BEFORE_PASSWORD}(?!\d*[/\\?#]|[{$])[^\s@]{1,200}(?=@)`,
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

/** Where the character at `index` stands once the passwords are masked. */
export function indexAfterMasking(text: string, index: number): number {
  if (!mayHoldPassword(text)) return index;
  let shift = 0;
  for (const { 0: password, index: start } of text.matchAll(PASSWORD)) {
    if (index <= start) break;
    if (index < start + password.length) return start + shift;
    shift += MASK.length - password.length;
  }
  return index + shift;
}
