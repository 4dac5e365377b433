import { randomBytes } from 'node:crypto';
import { chmodSync, chownSync, renameSync, rmSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { atExit } from './at-exit.js';
import { realPathOf, statOf } from './paths.js';

function takeOwner(path: string, { uid, gid }: Stats): boolean {
  const own = statSync(path);
  try {
    if (own.uid !== uid || own.gid !== gid) chownSync(path, uid, gid);
    return true;
  } catch {
    return false;
  }
}

/**
 * Holds the new content of a file under a temporary name until `commit`, so that nobody ever reads half a file. The
 * file keeps its mode, and a symbolic link to it stays a link.
 */
export class Replacement {
  readonly path: string;
  /** Whether the new file has the old one's owner and group. It is false if only root could have set them. */
  readonly keepsOwner: boolean;
  readonly #target: string;
  readonly #before: Stats | undefined;
  readonly #cancel: () => void;

  constructor(target: string) {
    this.#target = realPathOf(target);
    this.#before = statOf(this.#target);
    this.path = `${this.#target}.${randomBytes(4).toString('hex')}.tmp`;
    writeFileSync(this.path, '', { flag: 'wx', mode: this.#before ? 0o600 : 0o666 });
    this.#cancel = atExit(() => this.discard());
    this.keepsOwner = !this.#before || takeOwner(this.path, this.#before);
  }

  commit(): void {
    if (this.#before) chmodSync(this.path, this.#before.mode);
    renameSync(this.path, this.#target);
  }

  /** Removes the temporary file. Always call it; after a commit it finds nothing left to remove. */
  discard(): void {
    this.#cancel();
    rmSync(this.path, { force: true });
  }
}
