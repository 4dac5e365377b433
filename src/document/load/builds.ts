import { basename, join } from 'node:path';
import { statOf } from '../../disk/paths.js';

/** The names that site generators give to their output folders. */
const BUILD_FOLDER = /^(?:dist|build|_?site|out|public)$/;

/**
 * Whether a folder is build output. Without an `index.html` it counts as sources, like a `public/` folder of images.
 */
export function isBuild(folder: string): boolean {
  return BUILD_FOLDER.test(basename(folder)) && statOf(join(folder, 'index.html')) !== undefined;
}
