import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { statOf } from './paths.js';

const NAME = /^hreflint-[\da-f-]{36}\.db(?:-journal)?$/;
/** An empty file counts as left over only at this age, because another run may have just made a younger one. */
const LEFT_OVER_AFTER_MS = 60_000;

export function temporaryPath(): string {
  return join(tmpdir(), `hreflint-${randomUUID()}.db`);
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/**
 * Deletes a temporary file. That can fail on Windows, which cannot delete an open file, because libsql holds a file
 * open until its statements are garbage-collected. The file is then emptied, and a later run deletes it.
 */
export function removeTemporary(path: string): void {
  if (succeeds(() => rmSync(path, { force: true }))) return;
  succeeds(() => truncateSync(path));
  succeeds(() => {
    for (const name of readdirSync(dirname(path)).filter((other) => NAME.test(other))) {
      const file = join(dirname(path), name);
      const { size, mtimeMs = 0 } = statOf(file) ?? {};
      if (size === 0 && Date.now() - mtimeMs > LEFT_OVER_AFTER_MS) succeeds(() => rmSync(file));
    }
  });
}
