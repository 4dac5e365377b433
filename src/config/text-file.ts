import { readFileSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import { messageOf, UserError } from '../errors.js';

/** Reads a text file that the user named. `what` describes the file in the error message, if it cannot be read. */
export function readTextFile(path: string, what: string): string {
  try {
    return decodeBuffer(readFileSync(path), { defaultEncoding: 'UTF-8', maxBytes: 3 });
  } catch (error) {
    throw new UserError(`Cannot read the ${what} ${path}: ${messageOf(error)}. Check the path.`);
  }
}
