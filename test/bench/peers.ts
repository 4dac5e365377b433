import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { crawl } from '../../dist/src/index.js';
import type { Contender } from './measure.js';

export const CLI = [process.execPath, resolve('dist/src/cli/main.js')];

const times = (output: string, pattern: RegExp): number => output.match(pattern)?.length ?? 0;

export function hreflint(name: string, ...args: string[]): Contender {
  return {
    name,
    command: [...CLI, ...args],
    isHreflint: true,
    pages: (output) => Number(/Checked ([\d,]+)/.exec(output)?.[1].replaceAll(',', '') ?? 0),
  };
}

/** By name: the peer at work on an address or a folder. `modules` is where linkinator and vnu-jar are installed. */
export const PEERS: Record<string, (target: string, modules: string) => Contender | Promise<Contender>> = {
  linkinator: (url, modules) => ({
    name: 'linkinator',
    command: [process.execPath, join(modules, '.bin/linkinator'), url, '--recurse', '--skip', `^(?!${url})`],
    pages: (output) => new Set(output.match(/(?<=^\s*\[200\] )\S+(?:\.html|\/)$/gm)).size,
  }),
  wget: (url) => ({
    name: 'wget --spider',
    command: ['wget', '--spider', '-r', '-l', 'inf', '--no-parent', '--no-verbose', url],
    pages: (output) => times(output, /-> ".*\.html(?:\.tmp)+"/g),
  }),
  wget2: (url) => ({
    name: 'wget2 --spider',
    command: ['wget2', '--spider', '-r', '-l', '0', '-np', '--max-threads=8', url],
    pages: (output) => new Set(output.match(/(?<=HTTP response 200 .*\[)\S+(?:\.html|\/)(?=\])/g)).size,
  }),
  async floor(url) {
    const list = join(mkdtempSync(join(tmpdir(), 'hreflint-bench-')), 'urls');
    writeFileSync(
      list,
      (await crawl(url)).pages.flatMap((page) => (page.outcome === 'checked' ? [page.url] : [])).join('\n'),
    );
    return {
      name: 'fetch-only floor',
      command: [process.execPath, resolve('test/bench/floor.mjs'), list],
      pages: Number,
    };
  },
  lychee: (folder) => ({
    name: 'lychee --offline --include-fragments',
    command: ['lychee', '--offline', '--include-fragments', '--no-progress', folder],
    pages: () =>
      times(
        execFileSync('lychee', ['--dump-inputs', folder], { encoding: 'utf8', maxBuffer: 1e9 }),
        /\.(?:html|mdx?)$/gm,
      ),
  }),
  nu: (folder, modules) => ({
    name: 'Nu checker',
    command: [
      'java',
      '-jar',
      join(modules, 'vnu-jar/build/dist/vnu.jar'),
      '--skip-non-html',
      '--verbose',
      folder,
    ],
    pages: (output) => times(output, /^[^":]*\.html$/gm),
  }),
};
