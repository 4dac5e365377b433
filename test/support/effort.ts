/** How many cases a costly test tries: all in CI, and otherwise the first quarter. */
export function cases(inCi: number): number {
  return process.env.CI ? inCi : Math.ceil(inCi / 4);
}
