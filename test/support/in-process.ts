import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { vi } from 'vitest';

const PROGRAM = pathToFileURL(resolve('dist/src/cli/program.js')).href;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'] as const;

function replaceEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
}

async function run(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const { runProgram } = await import(PROGRAM);
  const before = { cwd: process.cwd(), env: { ...process.env }, argv: process.argv };
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((chunk) => chunks[name].push(Buffer.from(chunk)) > 0),
  );
  process.chdir(cwd);
  replaceEnvironment(env);
  process.argv = [process.execPath, 'hreflint', ...args];
  try {
    await runProgram();
    const [stdout, stderr] = [chunks.stdout, chunks.stderr].map((all) => Buffer.concat(all).toString());
    return { code: Number(process.exitCode ?? 0), stdout, stderr, cwd };
  } finally {
    for (const spy of spies) spy.mockRestore();
    for (const signal of SIGNALS)
      for (const listener of process.listeners(signal))
        if (!listeners.includes(listener)) process.off(signal, listener);
    process.chdir(before.cwd);
    replaceEnvironment(before.env);
    process.argv = before.argv;
    process.exitCode = undefined;
  }
}

let last: Promise<unknown> = Promise.resolve();

/** Runs the built command in the test's own process, which spares it a start. Runs take turns, since they share its folder and streams. */
export function runInProcess(args: string[], cwd: string, env: NodeJS.ProcessEnv): ReturnType<typeof run> {
  const result = last.then(() => run(args, cwd, env));
  last = result.catch(() => {});
  return result;
}
