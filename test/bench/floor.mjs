// The fetch-only floor: requests a list of URLs eight at a time and reads each body, and does nothing else.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { request } from 'undici';

const urls = readFileSync(process.argv[2], 'utf8').split('\n').values();
let fetched = 0;
async function drain() {
  for (const url of urls) {
    await (await request(url)).body.arrayBuffer();
    fetched++;
  }
}
await Promise.all(Array.from({ length: 8 }, drain));
process.stdout.write(`${fetched}\n`);
