import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { atExit } from '../../disk/at-exit.js';
import { statOf } from '../../disk/paths.js';
import { codeOf, UserError } from '../../errors.js';

const run = promisify(execFile);

async function git(folder: string, args: string[], env?: Record<string, string>): Promise<string> {
  const options = { cwd: folder, maxBuffer: Infinity, env: { ...process.env, ...env } };
  return (await run('git', args, options)).stdout;
}

/** How a repository's working tree differs from an earlier commit. Paths start from the top of the repository. */
export interface Change {
  top: string;
  commit: string;
  /** Maps each file that was added, changed or renamed to its earlier path, which an added file lacks. */
  changed: Map<string, string | undefined>;
  /** The earlier paths of the files that were deleted or renamed. */
  removed: string[];
}

/**
 * Compares the repository that holds `folder` with the last commit that `ref` and its current branch share. Before the
 * first commit there is nothing to compare `HEAD` with, and the result is undefined.
 */
export async function changeSince(ref: string, folder: string): Promise<Change | undefined> {
  const refuse =
    (message: string) =>
    (error: unknown): never => {
      throw new UserError(
        codeOf(error) === 'ENOENT' ? '--changed-since needs git, which is not installed.' : message,
      );
    };
  const up = await git(folder, ['rev-parse', '--show-cdup']).catch(
    refuse(`--changed-since needs a git repository, and ${folder} is not in one.`),
  );
  const top = join(folder, up.trim());
  if (ref === 'HEAD' && (await git(top, ['rev-parse', '--verify', 'HEAD']).catch(() => '')) === '')
    return undefined;
  const base = await git(top, ['merge-base', '--end-of-options', ref, 'HEAD']).catch(
    refuse(
      `--changed-since: git cannot find where HEAD branched from "${ref}". Check the name. In CI, fetch enough history.`,
    ),
  );
  const commit = base.trim();
  const fields = (await git(top, ['diff', '--name-status', '--find-renames', '-z', commit, '--'])).split(
    '\0',
  );
  const untracked = (await git(top, ['ls-files', '--others', '--exclude-standard', '-z'])).split('\0');
  const change: Change = {
    top,
    commit,
    changed: new Map(untracked.map((path) => [path, undefined])),
    removed: [],
  };
  for (let at = 0; at + 1 < fields.length;) {
    const [status = '', before = ''] = [fields[at++], fields[at++]];
    const now = status.startsWith('R') ? (fields[at++] ?? '') : before;
    if (/^[DR]/.test(status)) change.removed.push(before);
    if (status !== 'D') change.changed.set(now, status === 'A' ? undefined : before);
  }
  return change;
}

/** Writes the files of the earlier commit to a temporary folder, and passes it to `use`. The repository is not touched. */
export async function withEarlierTree<Result>(
  { top, commit }: Change,
  use: (tree: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'hreflint-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = atExit(remove);
  try {
    const tree = join(folder, 'tree');
    // Only the names of large files matter, so Git LFS need not download them.
    const env = { GIT_INDEX_FILE: join(folder, 'index'), GIT_LFS_SKIP_SMUDGE: '1' };
    await git(top, ['read-tree', '--no-sparse-checkout', commit], env);
    await git(top, ['checkout-index', '--all', `--prefix=${tree}/`], env);
    // A submodule, which often holds the theme, is taken as it is now.
    const entries = await git(top, ['ls-files', '--stage', '-z'], env);
    const submodules = Array.from(
      entries.matchAll(/(?:^|\0)160000 [^\t]*\t([^\0]*)/g),
      ([, path = '']) => path,
    );
    for (const path of statOf(tree) ? [...submodules, '.git'] : []) {
      rmSync(join(tree, path), { recursive: true, force: true });
      symlinkSync(join(top, path), join(tree, path), 'junction');
    }
    return await use(tree);
  } finally {
    forget();
    remove();
  }
}
