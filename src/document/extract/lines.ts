export function lineStartsOf(source: string): number[] {
  const starts = [0];
  if (source.includes('\r')) {
    for (const { 0: lineEnd, index } of source.matchAll(/\r\n?|\n/g)) starts.push(index + lineEnd.length);
  } else {
    for (let index = source.indexOf('\n'); index >= 0; index = source.indexOf('\n', index + 1))
      starts.push(index + 1);
  }
  return starts;
}

/** Turns offsets into lines and columns. */
export function positionsIn(source: string): (offset: number) => { line: number; column: number } {
  let starts: number[] | undefined;
  let last = 0;
  return (offset) => {
    starts ??= lineStartsOf(source);
    // Most offsets come in order, and close together.
    let low = (starts[last] ?? 0) <= offset ? last : 0;
    let high = (starts[low + 8] ?? 0) > offset ? low + 8 : starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    last = low;
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
