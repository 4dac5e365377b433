import { readFileSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import { messageOf, UserError } from '../errors.js';

/** A file that a user names. `what` says which it is, for the message if it cannot be read. */
export function readTextFile(path: string, what: string): string {
  try {
    return decodeBuffer(readFileSync(path), { defaultEncoding: 'UTF-8', maxBytes: 3 });
  } catch (error) {
    throw new UserError(`Cannot read the ${what} ${path}: ${messageOf(error)}. Check the path.`);
  }
}
