import { basename, join } from 'node:path';
import { statOf } from '../../../disk/paths.js';

/** What generators call their output. */
const BUILD_FOLDER = /^(?:dist|build|_?site|out|public)$/;

/** One of those that holds no start page is a folder of sources, such as `public/` with its images. */
export function isBuild(folder: string): boolean {
  return BUILD_FOLDER.test(basename(folder)) && statOf(join(folder, 'index.html')) !== undefined;
}
