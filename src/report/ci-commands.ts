// CI services obey lines of a job's log: `##[error]`, `##vso[task.setvariable]` and `##teamcity[…]` anywhere in a
// line, and `::add-mask::` at its start. A URL's pieces are shown side by side, so only whole lines can be judged.

const BRACKET = /(?<=##(?:vso|teamcity)?)\[/gi;

/** Spells that bracket as `spelling`, which the format must read as the same. */
export function respelt(text: string, spelling: string): string {
  return text.includes('##') ? text.replace(BRACKET, spelling) : text;
}

/** For text that has no escapes of its own. */
export function defused(text: string): string {
  return respelt(text, '<U+005B>').replace(/^([^\S\r\n]*):(?=:)/gm, '$1<U+003A>');
}
