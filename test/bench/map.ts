// Drafts a plan for a site in which every page has moved.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare } from './measure.js';
import { CLI } from './peers.js';

const PAGES = 100_000;
const SYLLABLES = 'ba ke lo mi nu ra se ti vo za fen gor hul jin pel dra stu win'.split(' ');

export async function largeMap(runs: number): Promise<void> {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (items: string[], skew = 1) => items[Math.floor(random() ** skew * items.length)];
  const vocabulary = Array.from({ length: 5000 }, () => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES));
  // As in real text, a few words are far more common than the rest.
  const pages = Array.from({ length: PAGES }, () => Array.from({ length: 5 }, () => pick(vocabulary, 3)));
  const root = mkdtempSync(join(tmpdir(), 'hreflint-bench-'));
  const write = (name: string, rowOf: (words: string[], index: number) => string) => {
    writeFileSync(join(root, name), ['URL,Title', ...pages.map(rowOf)].join('\n'));
    return join(root, name);
  };
  const old = write(
    'old.csv',
    ([folder, ...name]) => `/${folder}/${name.join('_')}.html,${name.join(' ')} | Shop`,
  );
  // Every second page loses a word of its name and of its title, so that no exact key finds it.
  const fresh = write('new.csv', ([folder, ...words], index) => {
    const name = words.slice(index % 2);
    return `/shop/${folder}/${name.join('-')}/,${name.join(' ')} - Store`;
  });
  const command = [...CLI, 'redirects', 'map', old, '--to', fresh];
  const rows = (output: string) => output.match(/^\/.*,(?:high|review|none),/gm)?.length ?? 0;
  await compare('redirects map', [{ name: `${PAGES} old and new URLs`, command, pages: rows }], runs);
  rmSync(root, { recursive: true });
}
