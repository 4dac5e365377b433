// Compares the fast path with cheerio on every HTML file of the given folders.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { byBothPaths, takesFastPath } from '../test/support/oracle.js';

for (const root of process.argv.slice(2)) {
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.html'),
  );
  let irregular = 0;
  const differing = files.filter((name) => {
    const html = readFileSync(join(root, name), 'utf8');
    if (!takesFastPath(html)) return void irregular++;
    const { fast, tree } = byBothPaths(html);
    return !isDeepStrictEqual(fast, tree);
  });
  console.log(
    `${root}: ${files.length} files, ${irregular} need cheerio, ${differing.length} differ`,
    ...differing.slice(0, 10),
  );
  if (differing.length > 0) process.exitCode = 1;
}
