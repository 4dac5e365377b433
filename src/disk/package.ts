import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
const manifest = require('hreflint/package.json') as { version: string };

export const TOOL = { name: 'hreflint', version: manifest.version } as const;

/** Returns the URL of a file that ships with the package. */
export function packageFile(path: string): URL {
  return new URL(path, pathToFileURL(require.resolve('hreflint/package.json')));
}
