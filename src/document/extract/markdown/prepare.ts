// Rewrites what the parser does not know into what it does. No offset moves, so positions stay exact.

export const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n((?:[^]*?\n)??)\1[ \t]*(?=\r?\n|$)/;
/**
 * Matches the start of a footnote, and of Python-Markdown's admonitions, tabs and definitions. Their content is indented
 * by four spaces, like that of a list item.
 */
const CONTAINER =
  /^([ >]{0,100})(?:(?:!!!|\?\?\?)\+? ?(?=\w)|===[+!]{0,2} (?=")|: {3}(?=\S)|\[\^[^\s\]]{1,200}\]: ?)/gm;
/** Matches the first line of a Liquid or Hugo block whose content is shown as code, or is dropped. */
const CODE_BLOCK = /^[ \t]*\{(?:%-?|\{<)\s*(highlight|codeblock|comment)\b/gm;
/** Matches a template tag. A tag holds no backtick and no empty line, so braces in code cannot hide other text. */
const TEMPLATE_TAG = /\{[{%](?:(?!\{[{%]|\n[ \t]*\n)[^`]){0,2000}?[}%]\}/g;

function blanked(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function withoutCodeBlocks(text: string): string {
  const unclosed = new Set<string>();
  let [result, done] = ['', 0];
  for (const { 0: opener, 1: name, index } of text.matchAll(CODE_BLOCK)) {
    const closer = `${opener.includes('%') ? 'end' : '/'}${name}`;
    if (index < done || unclosed.has(closer)) continue;
    const end = text.indexOf(closer, index);
    if (end < 0) unclosed.add(closer);
    else [result, done] = [result + text.slice(done, index) + blanked(text.slice(index, end)), end];
  }
  return result + text.slice(done);
}

/** Blanks out the front matter and carriage returns, and turns containers into list items. */
export function parsable(source: string): string {
  return source
    .replace(/\r\n?/g, (end) => (end === '\r' ? '\n' : ' \n'))
    .replace(FRONT_MATTER, blanked)
    .replace(CONTAINER, (opener, indent: string) =>
      `${indent}-   x`.padEnd(opener.length).slice(0, opener.length),
    );
}

/**
 * Replaces each template tag with letters, because a generator expands the tags before it reads Markdown. A link whose
 * destination is a tag with spaces is then still a link, and markup in a tag's arguments is not read.
 */
export function withoutTemplateTags(text: string): string {
  if (!/\{[{%]/.test(text)) return text;
  return withoutCodeBlocks(text).replace(TEMPLATE_TAG, (tag) => tag.replace(/[^\n]/g, 'x'));
}
