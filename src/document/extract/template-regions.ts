const CLOSERS = new Map([
  ['{{', '}}'],
  ['{%', '%}'],
  ['{#', '#}'],
  ['${', '}'],
  ['#{', '}'],
  ['<%', '%>'],
  ['<?', '?>'],
  ['[%', '%]'],
]);
/** Matches the opener of a template tag, or the start of a block whose content the generator shows as code or drops. */
const OPENER = /\{(?:%-?|\{[<%])\s*(highlight|codeblock|comment)\b|\{[{%#]|[$#]\{|<[%?]|\[%/g;

function regionsOf(source: string): [start: number, end: number][] {
  const regions: [number, number][] = [];
  // A closer that is not found once is not looked for again, which keeps this linear.
  const absent = new Set<string>();
  OPENER.lastIndex = 0;
  for (let match; (match = OPENER.exec(source));) {
    const { 0: opener, 1: block, index } = match;
    const closer = block ? `${opener.startsWith('{%') ? 'end' : '/'}${block}` : (CLOSERS.get(opener) ?? '');
    const end = absent.has(closer) ? -1 : source.indexOf(closer, OPENER.lastIndex);
    if (end < 0) absent.add(closer);
    else regions.push([index, (OPENER.lastIndex = end + closer.length)]);
  }
  return regions;
}

/** Returns a function that tests whether a span of the file overlaps template code. */
export function templateRegionsIn(source: string): (start: number, end: number) => boolean {
  let covered: Uint8Array | undefined;
  return (start, end) => {
    covered ??= regionsOf(source).reduce(
      (marks, region) => marks.fill(1, ...region),
      new Uint8Array(source.length),
    );
    return covered.subarray(start, end).includes(1);
  };
}
