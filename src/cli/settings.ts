import { existsSync } from 'node:fs';
import type { ConfigFile } from '../config/file.js';
import { withoutValue } from '../config/validate.js';
import { OptionError, UserError } from '../errors.js';
import { valuesOf, type Flag } from './flags.js';

export const DEFAULT_CONFIG = 'crawler.config.yaml';

/** Only commands that send requests need these keys, so other commands run without the variables that they refer to. */
const SECRET_KEYS = ['basic_auth', 'headers', 'cookie_file', 'login', 'ca_file', 'map_origin', 'redis'];

function nameOf(path: PropertyKey[]): string {
  return path
    .filter((key) => typeof key === 'string')
    .map(withoutValue)
    .join('.');
}

/** Calls `use` with the config file's values, overridden by the flags. */
export async function withSettings(
  flags: Flag[],
  parsed: Record<string, unknown>,
  use: (config: Record<string, unknown>) => Promise<void>,
): Promise<void> {
  const named = typeof parsed['config'] === 'string' ? parsed['config'] : undefined;
  const path = named ?? (existsSync(DEFAULT_CONFIG) ? DEFAULT_CONFIG : undefined);
  const file =
    path === undefined
      ? undefined
      : (await import('../config/file.js')).readConfigFile(
          path,
          flags.some(({ key }) => key === 'headers') ? [] : SECRET_KEYS,
        );
  const given = valuesOf(flags, parsed);
  const config = { ...file?.values, ...given };
  // Headers on the command line are merged with those in the config file instead of replacing them.
  for (const { key, pair } of flags) {
    if (pair && key in given)
      config[key] = { ...(file?.values[key] as object | undefined), ...(given[key] as object) };
  }
  try {
    await use(config);
  } catch (error) {
    throw withSettingNamed(
      error,
      flags.filter(({ key }) => key in given),
      file,
    );
  }
}

/** Returns an error about an option with the flag, or the place in the file, that set it. Any other error is unchanged. */
export function withSettingNamed(error: unknown, given: Flag[], file?: ConfigFile): unknown {
  if (!(error instanceof OptionError)) return error;
  const flag = given.find(({ key }) => key === error.path[0]);
  if (flag || !file)
    return new UserError(`${flag?.usage.split(' ', 1)[0] ?? nameOf(error.path)}: ${error.message}`);
  return new UserError(
    `${file.locate(error.path)}: ${error.message.startsWith('unknown') ? '' : `${nameOf(error.path)}: `}${error.message}`,
  );
}
