/** A mistake in the command, the config or an input file. Its message names the cause and the remedy. */
export class UserError extends Error {
  override name = 'UserError';
}

const FILE_REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied, or another program has it open',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'part of the path is a file, not a folder',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
};

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function messageOf(error: unknown): string {
  return FILE_REASONS[codeOf(error)] ?? (error instanceof Error ? error.message : String(error));
}

/** A wrong option. `path` lets the caller say which line of a file, or which flag, set it. */
export class OptionError extends UserError {
  readonly path: PropertyKey[];

  constructor(path: PropertyKey[], message: string) {
    super(message);
    this.path = path;
  }
}

/** Loads optional peer dependencies, and says what to install if they are missing. */
export async function importPeer<Module>(
  flag: string,
  packages: string,
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (!codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
    throw new UserError(
      `${flag} needs packages that hreflint does not install by itself. Run this where hreflint is installed: npm install ${packages}`,
    );
  }
}

/** Whether the error means that the disk is full or broken, which is not a bug in hreflint. */
export function isDiskFailure(error: unknown): boolean {
  return /^(?:ENOSPC|EDQUOT|EFBIG|EIO|SQLITE_FULL|SQLITE_IOERR\w*)$/.test(codeOf(error));
}
