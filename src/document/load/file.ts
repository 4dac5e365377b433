import { readFileSync, statSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Limits } from '../../config/options.js';
import { isOwnReport } from '../../disk/signatures.js';
import { reasonOfError } from '../../messages/reasons.js';
import type { FileTask } from '../task.js';
import { maxBytes, tooLarge, type Loaded } from './loaded.js';

export async function loadFile({ path, kind }: FileTask, limits: Limits): Promise<Loaded> {
  // A synchronous read is quicker than the thread pool. Yield first, so that signals and messages are still handled.
  await nextTurn();
  try {
    if (statSync(path).size > maxBytes(limits)) throw tooLarge(limits);
    const bytes = readFileSync(path);
    if (isOwnReport(bytes)) return { answer: { outcome: 'present', kind } };
    return { answer: { outcome: 'checked', kind }, document: { kind, bytes, path } };
  } catch (error) {
    return { answer: { outcome: 'failed', kind, reason: reasonOfError(error, 'unreadable_file') } };
  }
}
