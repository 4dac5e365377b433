import { createRequire } from 'node:module';

const manifest = createRequire(import.meta.url)('hreflint/package.json') as { version: string };

export const TOOL = { name: 'hreflint', version: manifest.version } as const;
