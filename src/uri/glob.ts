// A regular expression for several `*` can take exponential time, so a glob is matched by the places that it can have reached.

/** From the offsets at which the glob so far can end, in order, those at which this part can. */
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

/** None, or any number of them, each with its slash before it. */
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

/** `{a,b}` and `{1..3}`, innermost first. */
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

/** `*` stays within a segment, and `**` does not. A glob that ends in `*` also takes a last slash. Its time is linear in the text. */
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
