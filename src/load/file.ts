import { readFileSync, statSync } from 'node:fs';
import { messageOf } from '../model/errors.js';
import type { Limits } from '../model/options.js';
import type { FileTask } from '../model/task.js';
import { maxBytes, tooLarge, type Loaded } from './loaded.js';

export function loadFile({ path, kind }: FileTask, limits: Limits): Loaded {
  try {
    if (statSync(path).size > maxBytes(limits)) throw tooLarge(limits);
    return { answer: { outcome: 'checked', kind }, document: { kind, bytes: readFileSync(path) } };
  } catch (error) {
    return { answer: { outcome: 'failed', kind, cause: messageOf(error) } };
  }
}
