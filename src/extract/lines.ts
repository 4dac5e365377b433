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
  return (offset) => {
    starts ??= lineStartsOf(source);
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
