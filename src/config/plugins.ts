import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../errors.js';

/** A file, or else a package installed in the working folder. */
export function pluginFile(name: string): string {
  if (existsSync(name)) return resolve(name);
  try {
    return createRequire(resolve('package.json')).resolve(name);
  } catch {
    throw new Error('there is no such file or package');
  }
}

/** Node 20 reads no TypeScript. */
async function importFile(file: string): Promise<unknown> {
  if (!/\.[cm]?ts$/.test(file)) return import(pathToFileURL(file).href);
  const { createJiti } = await import('jiti');
  return createJiti(file, { fsCache: false, interopDefault: false }).import(file);
}

/** What a plugin exports by default: one rule, or a list of them. */
export async function importPlugin(name: string): Promise<unknown[]> {
  const module = (await importFile(pluginFile(name)).catch((error: unknown) => {
    throw new Error(messageOf(error).split('\n', 1)[0]);
  })) as { default?: unknown };
  const exported = [module.default ?? []].flat();
  if (exported.length === 0) throw new Error('its default export must be a rule or a list of rules');
  return exported;
}
