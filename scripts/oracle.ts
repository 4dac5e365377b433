// Compares the extractor with default cheerio on every HTML file of the given folders.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bothReadings } from '../test/support/oracle.js';

for (const root of process.argv.slice(2)) {
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.html'),
  );
  let urls = 0;
  const differing = files.filter((name) => {
    const { ours, oracle } = bothReadings(readFileSync(join(root, name), 'utf8'));
    urls += oracle.length;
    return !isDeepStrictEqual(ours, oracle);
  });
  console.log(
    `${root}: ${files.length} files, ${urls} URLs, ${differing.length} files differ`,
    ...differing.slice(0, 10),
  );
  if (differing.length > 0) process.exitCode = 1;
}
