import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../errors.js';

/** Returns the path of a plugin. `name` is a file, or else a package that is installed in the working folder. */
export function pluginFile(name: string): string {
  if (existsSync(name)) return resolve(name);
  try {
    return createRequire(resolve('package.json')).resolve(name);
  } catch {
    throw new Error('there is no such file or package');
  }
}

/** Node 20 cannot import TypeScript, so such files are loaded through jiti. */
async function importFile(file: string): Promise<unknown> {
  if (!/\.[cm]?ts$/.test(file)) return import(pathToFileURL(file).href);
  const { createJiti } = await import('jiti');
  return createJiti(file, { fsCache: false, interopDefault: false }).import(file);
}

/** Returns the default export of a plugin as a list. A plugin may export one rule, or a list of rules. */
export async function importPlugin(name: string): Promise<unknown[]> {
  const module = (await importFile(pluginFile(name)).catch((error: unknown) => {
    throw new Error(messageOf(error).split('\n', 1)[0]);
  })) as { default?: unknown };
  const exported = [module.default ?? []].flat();
  if (exported.length === 0) throw new Error('its default export must be a rule or a list of rules');
  return exported;
}
