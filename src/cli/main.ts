#!/usr/bin/env node
import { inspect } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { codeOf, isDiskFailure } from '../errors.js';
import { defused } from '../report/ci-commands.js';
import { maskPasswords } from '../secrets/passwords.js';
import { say } from './output.js';
import { runProgram } from './program.js';

// docs/performance.md gives the measured gain of each of these flags.
// With pretenuring, one large page makes V8 treat all links as long-lived, which doubles the time of every later
// garbage collection.
setFlagsFromString('--no-allocation-site-pretenuring');
// On a machine with much memory, V8 would let garbage grow to several times what is in use.
setFlagsFromString('--heap-growing-percent=30');
// V8's optimizer runs alongside our threads, and with its default inlining budget it costs more time than it saves.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');

/** Exits with 3 on an unexpected error. Node would exit with 1, which means that there were findings. */
function crash(error: unknown): never {
  if (isDiskFailure(error))
    say(
      `The disk is full, or cannot be written (${codeOf(error)}). Make room for the reports and the state file, or move the state file with --state or TMPDIR.`,
      'error',
    );
  else
    console.error(
      'hreflint failed, and its result cannot be trusted. This is a fault in hreflint or in a plugin:\n',
      defused(maskPasswords(inspect(error))),
    );
  process.exit(3);
}
process.on('uncaughtException', crash);

await runProgram().catch(crash);
