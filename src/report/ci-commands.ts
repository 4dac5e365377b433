// CI services obey commands in a job's log: `##[error]`, `##vso[task.setvariable]` and `##teamcity[…]` anywhere in a
// line, and `::add-mask::` at its start. The pieces of a URL are printed side by side and could form a command
// together, so only whole lines can be checked.

const BRACKET = /(?<=##(?:vso|teamcity)?)\[/gi;

/** Replaces the `[` of each CI command with `spelling`, which the output format must read as the same character. */
export function respelt(text: string, spelling: string): string {
  return text.includes('##') ? text.replace(BRACKET, spelling) : text;
}

/** Disables the CI commands in text whose format has no escapes of its own. */
export function defused(text: string): string {
  return respelt(text, '<U+005B>').replace(/^([^\S\r\n]*):(?=:)/gm, '$1<U+003A>');
}
