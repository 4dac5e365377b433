import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Contender {
  name: string;
  command: string[];
  isHreflint?: boolean;
  /** The pages that it really covered, from all that it printed. */
  pages(output: string): number;
}

export interface Result {
  name: string;
  seconds: number;
  megabytes: number;
  pages: number;
}

export async function measure({ name, command, pages }: Contender): Promise<Result> {
  const cwd = mkdtempSync(join(tmpdir(), 'hreflint-bench-'));
  const output = openSync(join(cwd, 'output'), 'w');
  const started = performance.now();
  await once(
    spawn('/usr/bin/time', ['-f', '%M', '-o', 'memory', ...command], {
      cwd,
      stdio: ['ignore', output, output],
    }),
    'exit',
  );
  const seconds = (performance.now() - started) / 1000;
  closeSync(output);
  const kilobytes = Number(readFileSync(join(cwd, 'memory'), 'utf8').trim().split('\n').at(-1));
  const covered = pages(readFileSync(join(cwd, 'output'), 'utf8'));
  rmSync(cwd, { recursive: true });
  return { name, seconds, megabytes: kilobytes / 1024, pages: covered };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The command of a released hreflint, built in another folder. It runs beside each contender that is hreflint. */
export const released: { main?: string } = {};

function withReleased(contender: Contender): Contender[] {
  const [node, , ...args] = contender.command;
  const { main } = released;
  if (!main || !contender.isHreflint) return [contender];
  return [contender, { ...contender, name: `${contender.name}, released`, command: [node, main, ...args] }];
}

/** Runs the contenders in turn, `runs` times over, and prints each one's medians beside the first one's. */
export async function compare(work: string, given: Contender[], runs: number): Promise<void> {
  const contenders = given.flatMap(withReleased);
  const results: Result[] = [];
  for (let run = 0; run < runs; run++)
    for (const contender of contenders) results.push(await measure(contender));
  const medianOf = (name: string, figure: 'seconds' | 'megabytes' | 'pages') =>
    median(results.filter((result) => result.name === name).map((result) => result[figure]));
  for (const { name } of contenders) {
    const seconds = medianOf(name, 'seconds');
    const ratio = seconds / medianOf(contenders[0].name, 'seconds');
    console.log(
      `| ${work} | ${name} | ${seconds.toFixed(2)} | ${ratio.toFixed(2)} | ${medianOf(name, 'megabytes').toFixed(0)} | ${medianOf(name, 'pages')} |`,
    );
  }
}
