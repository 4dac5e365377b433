// A regular expression for several `*` can take exponential time. A glob is therefore matched part by part, keeping a
// list of the offsets in the text that the parts so far can reach.

/**
 * One part of a glob. It takes the sorted offsets at which the earlier parts can end, and returns those at which it
 * can.
 */
type Part = (text: string, starts: number[]) => number[];

const literal =
  (wanted: string): Part =>
  (text, starts) =>
    starts.filter((start) => text.startsWith(wanted, start)).map((start) => start + wanted.length);

const withinSegment: Part = (text, starts) => {
  const ends: number[] = [];
  for (const start of starts)
    for (let end = start; end > (ends.at(-1) ?? -1) && end <= text.length; end++) {
      ends.push(end);
      if (text[end] === '/') break;
    }
  return ends;
};

const anything: Part = (text, [first]) =>
  first === undefined ? [] : Array.from({ length: text.length + 1 - first }, (_, index) => first + index);

const notAtEnd: Part = (text, starts) => starts.filter((start) => start < text.length);

function isBoundary(text: string, at: number): boolean {
  return at === text.length || text[at] === '/';
}

/** Matches zero or more whole segments, each with the slash before it. */
const wholeSegments: Part = (text, starts) =>
  anything(
    text,
    starts.filter((start) => isBoundary(text, start)),
  ).filter((end) => isBoundary(text, end));

function partsOf(glob: string): Part[] {
  return Array.from(glob.matchAll(/\/\*{2,}(?=\/|$)|\*+|(?:\\.|(?!\/\*{2,}(?:\/|$))[^*])+/gs)).flatMap(
    ({ 0: piece, index }) => {
      if (piece === '*') return glob[index - 1] === '/' ? [notAtEnd, withinSegment] : withinSegment;
      if (/^\/?\*+$/.test(piece)) return piece.startsWith('/') ? wholeSegments : anything;
      return literal(piece.replace(/\\(.)/gs, '$1'));
    },
  );
}

/** Expands braces such as `{a,b}` and `{1..3}` into a list of globs, starting with the innermost braces. */
function alternativesOf(glob: string): string[] {
  const done: string[] = [];
  for (const open = [glob]; open.length > 0;) {
    const next = open.pop() ?? '';
    const match = /(?<!\\)\{(?:(\w)\.\.(\w)|[^{},]*,[^{}]*)\}/.exec(next);
    if (!match) {
      done.push(next);
      continue;
    }
    const { 0: group, 1: from, 2: to = '', index } = match;
    const [low = 0, high = 0] = [from ?? '', to].map((end) => end.charCodeAt(0)).sort((a, b) => a - b);
    const choices =
      from === undefined
        ? group.slice(1, -1).split(',')
        : Array.from({ length: high - low + 1 }, (_, step) => String.fromCharCode(low + step));
    open.push(...choices.map((choice) => next.slice(0, index) + choice + next.slice(index + group.length)));
  }
  return done;
}

/**
 * Returns a test for a glob. `*` matches within one segment, and `**` across segments. A glob that ends in `*` also
 * matches a trailing slash. The test takes time linear in the length of the text.
 */
export function globMatcher(glob: string): (text: string) => boolean {
  const alternatives = alternativesOf(glob).map(partsOf);
  const takesSlash = /(?<!\\)\*$/.test(glob);
  return (text) =>
    alternatives.some((parts) => {
      let ends = [0];
      for (const part of parts) if ((ends = part(text, ends)).length === 0) return false;
      return (
        ends.at(-1) === text.length || (takesSlash && ends.at(-1) === text.length - 1 && text.endsWith('/'))
      );
    });
}
