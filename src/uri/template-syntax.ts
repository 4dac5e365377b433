// Matches the start of template syntax, which is often all that an HTML parser sees of it. A template is code, so
// encoding its characters would break it.
const OPENER = new RegExp(
  [
    // A brace, unless it opens JSON or a GUID in a value.
    String.raw`(?<![=?#[:,])\{|^[#?]\{|\{(?!"|%22|[\dA-Fa-f-]{36}\})`,
    // A tag of any kind, but not a URL in angle brackets or a Java constructor's anchor.
    String.raw`(?<!#)<(?!https?:)[a-z%?!#@$/]|#<[%?]`,
    // A shortcode, a merge field or a doubled delimiter.
    String.raw`^\[[a-z]|\[[[%](?![\da-f]{2})|\*\||%%\w+%%`,
    // A function call or a subscript after a sigil such as `@` or `$`.
    String.raw`[@$](?:[a-z_][\w.]{0,100})?[([]|#if ?\(|=#[a-z_][\w.]{0,100}#|^#[a-z_][\w.]{0,100}#(?:$|[/?])`,
    // String concatenation: a quote followed by `+`, `.` or `~`.
    String.raw`['"] ?[+.~] [$\w]|['"]\s?\+[$\w]`,
  ].join('|'),
  'i',
);

/** Whether a URL, or the piece of one that a parser saw, is probably written in some template language. */
export function holdsTemplateSyntax(url: string): boolean {
  return OPENER.test(url);
}
