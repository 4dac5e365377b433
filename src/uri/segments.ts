const LONGEST_RUN = 64;

export interface SegmentRun {
  /** The span of all repeats in the path. */
  start: number;
  end: number;
  /** The segments that repeat. */
  text: string;
}

/** Returns the first run of at least `shortest` segments that occurs `times` times in a row, as in `/a/b/a/b/`. */
export function repeatedRun(path: string, times: number, shortest = 1): SegmentRun | undefined {
  const segments = path.split('/').slice(1);
  for (let size = shortest; size <= LONGEST_RUN && size * times <= segments.length; size++) {
    let streak = 0;
    for (let index = size; index < segments.length; index++) {
      streak = segments[index] === segments[index - size] ? streak + 1 : 0;
      if (streak < size * (times - 1)) continue;
      const first = index + 1 - size * times;
      const lengthOf = (until: number): number =>
        segments.slice(0, until).reduce((sum, { length }) => sum + length + 1, 0);
      return {
        start: lengthOf(first) + 1,
        end: lengthOf(index + 1),
        text: segments.slice(first, first + size).join('/'),
      };
    }
  }
  return undefined;
}
