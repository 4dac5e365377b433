import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';

const SHARED = process.env.HREFLINT_SHARED ?? '../shared';

if (!existsSync(SHARED))
  process.stderr.write(`NOTICE: ${SHARED} is absent, so the conformance tests are skipped.\n`);

export const conforms = test.skipIf(!existsSync(SHARED));

export const bytes = (path: string): Buffer => readFileSync(join(SHARED, path));
export const json = (path: string) => JSON.parse(bytes(path).toString());
