#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { inspect } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { codeOf, isDiskFailure, UserError } from '../errors.js';
import { TOOL } from '../model/tool.js';
import { defused } from '../report/ci-commands.js';
import { maskPasswords } from '../uri/mask.js';
import { addCheck } from './check.js';
import { addCrawl } from './crawl.js';
import { addInit } from './init.js';
import { addList } from './list.js';
import { say } from './output.js';
import { addRedirects } from './redirects.js';
import { addReport } from './report.js';
import { addRules } from './rules.js';
import { addUrl } from './url.js';
import { addWorker } from './worker.js';

// One large page would convince V8 that all links live long, which doubles the time of every later collection.
setFlagsFromString('--no-allocation-site-pretenuring');

const program = new Command(TOOL.name)
  .description(
    "Finds each URL on a site that breaks RFC 3986 or Google's URL guidance, and gives the corrected URL.",
  )
  .version(TOOL.version)
  .showHelpAfterError('(add --help for usage)')
  // A mistyped flag is echoed, and what follows its `=` may be a secret.
  .configureOutput({
    outputError: (message, write) => write(maskPasswords(message.replace(/('--[\w-]+)=.*'/s, "$1'"))),
  })
  .exitOverride();

for (const add of [
  addCrawl,
  addCheck,
  addList,
  addRedirects,
  addUrl,
  addReport,
  addRules,
  addInit,
  addWorker,
])
  add(program);

/** Node would exit with 1, which means findings. */
function crash(error: unknown): never {
  if (isDiskFailure(error))
    say(
      `The disk is full, or cannot be written (${codeOf(error)}). Make room for the output and the state file; --state or TMPDIR moves that file.`,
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

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UserError) say(error.message, 'error');
  else if (!(error instanceof CommanderError)) crash(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
