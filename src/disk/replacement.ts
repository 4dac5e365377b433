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
 * A file's next content, under a temporary name, so that nobody ever reads half a file.
 * The file keeps its mode, and a symbolic link stays one.
 */
export class Replacement {
  readonly path: string;
  /** False where only root could give the new file the old one's owner and group. */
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

  /** Call in any case. After a commit there is nothing left to remove. */
  discard(): void {
    this.#cancel();
    rmSync(this.path, { force: true });
  }
}
