import { constants, copyFileSync } from 'node:fs';
import type { Command } from 'commander';
import { packageFile } from '../disk/package.js';
import { codeOf, messageOf, UserError } from '../errors.js';
import { say } from './output.js';

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a commented crawler.config.yaml')
    .action(async () => {
      const { DEFAULT_CONFIG } = await import('./settings.js');
      try {
        copyFileSync(packageFile(DEFAULT_CONFIG), DEFAULT_CONFIG, constants.COPYFILE_EXCL);
      } catch (error) {
        const cause =
          codeOf(error) === 'EEXIST' ? 'it exists already. Edit it, or move it away first' : messageOf(error);
        throw new UserError(`Cannot write ${DEFAULT_CONFIG}: ${cause}.`);
      }
      say(`Wrote ${DEFAULT_CONFIG}`);
    });
}
