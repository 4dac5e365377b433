import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';

export function findProgram(name: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** `test`, for tests that need a program. Without it they are skipped with a notice, and in CI they fail. */
export function testWith(name: string): typeof test {
  if (findProgram(name)) return test;
  if (process.env.CI) throw new Error(`${name} is not on PATH, and CI may not skip the tests that need it.`);
  process.stderr.write(`NOTICE: ${name} is not on PATH, so the tests that need it are skipped.\n`);
  return test.skip as typeof test;
}
