import { once } from 'node:events';
import picocolors from 'picocolors';
import type { Progress } from '../graph/entry.js';
import { count, number } from '../messages/wording.js';
import { defused } from '../report/ci-commands.js';
import { visible } from '../uri/characters.js';

/** Follows NO_COLOR (https://no-color.org), and FORCE_COLOR for CI logs that can show colours. */
export function wantsColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR === undefined ? stream.isTTY && TERM !== 'dumb' : !['0', 'false'].includes(FORCE_COLOR);
}

const colors = picocolors.createColors(wantsColor(process.stderr) === true);
const LABELS = { error: colors.red, hint: colors.cyan };

/** Messages go to stderr, so that stdout holds only the chosen format. */
export function say(message: string, label?: keyof typeof LABELS): void {
  process.stderr.write(
    `${label ? `${colors.bold(LABELS[label](label))}: ` : ''}${defused(visible(message))}\n`,
  );
}

let isPipeClosed = false;
// `hreflint … | head` closes the pipe early. That ends the output, not the run, and keeps its exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  isPipeClosed = true;
});
process.stderr.on('error', () => {});

export async function print(
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  for await (const chunk of chunks) {
    if (isPipeClosed) return;
    // JSON and HTML leave C1 control characters unescaped, and some terminals obey them.
    const safe =
      process.stdout.isTTY && typeof chunk === 'string' ? chunk.replace(/[\x80-\x9f]/g, visible) : chunk;
    if (!process.stdout.write(safe)) await once(process.stdout, 'drain').catch(() => {});
  }
}

const CLEAR_LINE = '\r\x1b[K';
const hasTerminal = process.stderr.isTTY && process.env['TERM'] !== 'dumb';

/** Shows progress on one line that rewrites itself. It is undefined unless stderr is a terminal. */
export const showProgress = hasTerminal
  ? ({ done, waiting, findings, pause }: Progress): void => {
      const line = `${number(done)} done, ${number(waiting)} waiting, ${number(findings)} findings${pause ? `; ${pause}` : ''}`;
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    }
  : undefined;

export function clearProgress(): void {
  if (hasTerminal) process.stderr.write(CLEAR_LINE);
}

const HINTS_SHOWN = 3;

export function sayHints(hints: string[], verbose = false): void {
  const shown = verbose ? hints : hints.slice(0, HINTS_SHOWN);
  for (const hint of shown) say(hint, 'hint');
  if (shown.length < hints.length)
    say(`Pass --verbose to see ${count(hints.length - shown.length, 'more hint')}.`);
}
