import { Command, CommanderError } from 'commander';
import { TOOL } from '../disk/package.js';
import { UserError } from '../errors.js';
import { maskPasswords } from '../secrets/passwords.js';
import { addCheck } from './check.js';
import { addCrawl } from './crawl.js';
import { refuseUnquotedHeader } from './flags.js';
import { addInit } from './init.js';
import { addList } from './list.js';
import { say } from './output.js';
import { addRedirects } from './redirects.js';
import { addReport } from './report.js';
import { addRules } from './rules.js';
import { addUrl } from './url.js';
import { addWorker } from './worker.js';

const COMMANDS = [addCrawl, addCheck, addList, addRedirects, addUrl, addReport, addRules, addInit, addWorker];

const EXAMPLES = `
Examples:
  hreflint crawl https://example.com/ --report audit.xlsx
  hreflint check --source docs
  hreflint redirects verify plan.csv --site https://example.com/`;

/** Runs the command in `process.argv` and sets the exit code. It throws only errors that the user did not cause. */
export async function runProgram(): Promise<void> {
  const program = new Command(TOOL.name)
    .description(
      "Finds each URL on a site that breaks RFC 3986 or Google's URL guidance, and gives the corrected URL.",
    )
    .version(TOOL.version)
    .addHelpText('after', EXAMPLES)
    .showHelpAfterError('(add --help for usage)')
    // A mistyped flag is echoed, and what follows its `=` may be a secret.
    .configureOutput({
      outputError: (message, write) => write(maskPasswords(message.replace(/('--[\w-]+)=.*'/s, "$1'"))),
    })
    .exitOverride();

  for (const add of COMMANDS) add(program);
  try {
    refuseUnquotedHeader(process.argv);
    await program.parseAsync();
  } catch (error) {
    if (error instanceof UserError) say(error.message, 'error');
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
