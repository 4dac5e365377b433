// This module tells hreflint's own outputs from other files, so that no command replaces a file that it did not write.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';

/** Both ends of a file are read, because SARIF names its tool after the results and before the rules' descriptions. */
const BYTES_AT_EACH_END = 256 * 1024;

export type OwnFileTest = (path: string) => boolean | Promise<boolean>;

/** Reads the start and the end of a file, which may be too large to read whole. */
function endsOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const starts = size > BYTES_AT_EACH_END ? [0, size - BYTES_AT_EACH_END] : [0];
    const buffer = Buffer.alloc(BYTES_AT_EACH_END);
    const read = (start: number): string =>
      new TextDecoder().decode(buffer.subarray(0, readSync(file, buffer, { position: start })));
    return starts.map(read).join('\n');
  } finally {
    closeSync(file);
  }
}

export function fileMatching(signature: RegExp): OwnFileTest {
  return (path) => signature.test(endsOf(path));
}

export async function isOwnWorkbook(path: string): Promise<boolean> {
  const { strFromU8, unzipSync } = await import('fflate');
  try {
    const parts = unzipSync(readFileSync(path), { filter: ({ name }) => name === 'xl/sharedStrings.xml' });
    return Object.values(parts).some((part) => strFromU8(part).includes('>About this check<'));
  } catch {
    return false;
  }
}
