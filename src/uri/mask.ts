// The password of userinfo: plain, after mistyped slashes, or in a URL that is encoded as a whole.
const PASSWORD =
  /(?<=(?:[/\\]{2}|https?:\/?)[^/\\?#:\s]{0,200}:)(?![/\\])[^/\\?#]{1,500}(?=@)|(?<=%2F%2F(?:(?!%2F|%3A)[^/\s]){0,200}%3A)(?:(?!%2F)[^/\s]){1,500}(?=%40)/gi;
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
