export type Values = Record<string, string | number>;

const PLACEHOLDER = /\{(\w+)\}/;
/** Caches each template as a list in which literal text and placeholder names alternate. */
const piecesOf = new Map<string, string[]>();

/** Fills each `{name}` in one pass, so a value that looks like a placeholder stays as it is. */
export function fill(template: string, values: Values): string {
  let pieces = piecesOf.get(template);
  if (!pieces) piecesOf.set(template, (pieces = template.split(PLACEHOLDER)));
  let text = pieces[0] ?? '';
  for (let index = 1; index < pieces.length; index += 2) {
    const name = pieces[index] ?? '';
    text += `${Object.hasOwn(values, name) ? values[name] : `{${name}}`}${pieces[index + 1]}`;
  }
  return text;
}

export function placeholdersOf(template: string): string[] {
  return template.split(PLACEHOLDER).filter((_piece, index) => index % 2 === 1);
}
