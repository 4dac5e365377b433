import { Option, type Command } from 'commander';
import { UserError } from '../errors.js';

/** A flag and the config key that it sets. The config's schema validates both. */
export interface Flag {
  key: string;
  usage: string;
  help: string;
  /** The flag may be repeated. */
  many?: boolean;
  /** For a config key that maps names to values, this pattern splits the flag's argument into a name and a value. */
  pair?: RegExp;
}

export const OUTPUT_FLAGS: Flag[] = [
  {
    key: 'format',
    usage: '--format <name>',
    help: 'print this format: text (default), compact, json, html, csv, xlsx, markdown, github, gitlab, junit or sarif',
  },
  {
    key: 'reports',
    usage: '--report <file>',
    help: 'write a report, in the format of its extension',
    many: true,
  },
  { key: 'verbose', usage: '--verbose', help: 'show every finding and every hint in the terminal' },
];

export const GATE_FLAGS: Flag[] = [
  {
    key: 'baseline',
    usage: '--baseline <file>',
    help: 'fail only on findings that are not in this baseline or earlier JSON report',
  },
  {
    key: 'update_baseline',
    usage: '--update-baseline',
    help: "write this run's findings to the baseline, and exit 0",
  },
  {
    key: 'fail_on',
    usage: '--fail-on <severity>',
    help: 'exit 1 for findings of at least this severity: info, minor (default), major or never',
  },
];

export const SCOPE_FLAGS: Flag[] = [
  {
    key: 'include',
    usage: '--include <glob>',
    help: 'check only the URLs that match, such as "/blog/**"',
    many: true,
  },
  { key: 'exclude', usage: '--exclude <glob>', help: 'leave out URLs that match', many: true },
  { key: 'external', usage: '--external', help: 'also request the external links' },
  {
    key: 'external_cache',
    usage: '--external-cache <file>',
    help: 'remember in this file, for 7 days, which external links work',
  },
  { key: 'min_pages', usage: '--min-pages <n>', help: 'exit 3 if fewer pages were checked' },
];

export const LOCATE_IN: Flag = {
  key: 'locate_in',
  usage: '--locate-in <dir>',
  help: 'find where each faulty URL is written in this folder of sources',
};

export const THREADS: Flag = {
  key: 'threads',
  usage: '--threads <n>',
  help: 'use this many threads (default: as many as the run needs, up to 4)',
};

export const COLUMN_FLAGS: Flag[] = [
  {
    key: 'column',
    usage: '--column <name>',
    help: 'read the URLs from the column with this header or number',
  },
  {
    key: 'metric',
    usage: '--metric <name>',
    help: 'read the visits from the column with this header or number; "none" counts each row once',
  },
  {
    key: 'decimal',
    usage: '--decimal <mark>',
    help: 'the decimal mark of numbers such as 1.240: point or comma',
  },
];

export const TRAFFIC_FLAGS: Flag[] = [
  {
    key: 'traffic',
    usage: '--traffic <file>',
    help: 'put the most visited URLs first, by this export or log',
    many: true,
  },
  ...COLUMN_FLAGS,
];

function optionOf({ usage, help, many, pair }: Flag): Option {
  const option = new Option(usage, many || pair ? `${help} (repeatable)` : help);
  // `--no-report` sets false, which a later `--report` replaces.
  return many || pair
    ? option.argParser((value, earlier?: string[] | false) => [...(earlier || []), value])
    : option;
}

export function addFlags(command: Command, heading: string, flags: Flag[]): void {
  for (const flag of flags) command.addOption(optionOf(flag).helpGroup(`${heading}:`));
}

function pairOf({ usage, pair }: Flag, value: string): [string, string] {
  const [, name, rest = ''] = pair?.exec(value) ?? [];
  // The value may be a secret, so the message leaves it out.
  if (name === undefined) throw new UserError(`A value has the wrong form. Write it as ${usage}.`);
  return [name, rest];
}

/**
 * Rejects a `--header` that lacks quotes. The shell passes its value as a separate argument, which would be taken for a
 * URL and printed.
 */
export function refuseUnquotedHeader(words: string[]): void {
  for (const [index, word] of words.entries()) {
    const header = words[index - 1] === '--header' ? word : /^--header=(.*)/s.exec(word)?.[1];
    const lacksValue = header !== undefined && /^[^:\s]+(?::(?:basic|bearer|token)?)?$/i.test(header);
    if (lacksValue && !/^--[a-z-]+(?:=|$)|^https?:\/\//.test(words[index + 1] ?? '--end'))
      throw new UserError(
        "--header: put the name and the value in one pair of quotes: --header 'Name: value'.",
      );
  }
}

/** Returns the config keys and values that the given flags set. */
export function valuesOf(flags: Flag[], parsed: Record<string, unknown>): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const flag of flags) {
    const value = parsed[optionOf(flag).attributeName()];
    if (value === undefined) continue;
    if (value === '') throw new UserError(`${flag.usage} got an empty value. Is a variable not set?`);
    if (flag.pair)
      values[flag.key] = Object.fromEntries((value as string[]).map((item) => pairOf(flag, item)));
    else values[flag.key] = flag.many && value === false ? [] : value;
  }
  return values;
}
