import { silencedBy, type FoundLink } from '../../../lint/links/found-link.js';
import type { Token } from './token.js';

const DIRECTIVE = /(?:<!--|\{\/\*)\s*hreflint-ignore(-start|-end)?(?![\w-])([^>}\n]{0,500}?)(?:-->|\*\/\})/g;
const NEXT_BLOCK = /\s*[^]*?(?:\n[ \t>]*\r?\n|hreflint-ignore|$)/y;

/** A comment beside other text applies to its line. A comment on a line of its own applies to the next block. */
function rangeOf(source: string, start: number, end: number): [number, number] {
  const from = source.lastIndexOf('\n', start) + 1;
  const to = source.includes('\n', end) ? source.indexOf('\n', end) : source.length;
  if (/[^\s>]/.test(source.slice(from, start) + source.slice(end, to))) return [from, to];
  NEXT_BLOCK.lastIndex = end;
  return [end, end + (NEXT_BLOCK.exec(source)?.[0].length ?? 0)];
}

/** Marks the links that `hreflint-ignore` comments silence. `links` are in the order of the source. */
export function silenceByComments(source: string, tokens: Token[], links: FoundLink[]): void {
  const ranges: { from: number; to: number; codes: string }[] = [];
  let open: (typeof ranges)[number] | undefined;
  const comments = tokens.filter(({ type }) => type === 'html' || type === 'expression');
  let next = 0;
  for (const { 0: whole, 1: edge, 2: codes = '', index } of source.matchAll(DIRECTIVE)) {
    // A directive that is shown as code is not inside a comment, so it is skipped.
    while ((comments[next]?.end ?? Infinity) <= index) next++;
    if ((comments[next]?.start ?? Infinity) > index) continue;
    if (edge && open) open.to = Math.min(open.to, index);
    if (edge === '-start') ranges.push((open = { from: index, to: source.length, codes }));
    if (edge) continue;
    const [from, to] = rangeOf(source, index, index + whole.length);
    ranges.push({ from, to, codes });
  }

  let first = 0;
  for (const { from, to, codes } of ranges.sort((a, b) => a.from - b.from)) {
    while ((links[first]?.written.start ?? Infinity) < from) first++;
    for (let at = first, link; (link = links[at]) && link.written.start < to; at++)
      link.silenced = silencedBy(codes, link.silenced);
  }
}
