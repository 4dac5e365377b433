import { csvLine } from '../../../../report/cells.js';
import type { Redirect } from '../moves.js';
import { clashesIn } from './clashes.js';
import { tooLong, type Server } from './server.js';

// https://redirection.me/support/import-export-redirects/

/** Without the third column, the plugin would take a source with `(` or `*` for a regular expression. */
function ruleOf({ from, location = '', status }: Redirect): string {
  return csvLine([from.pathname + from.search, location, 0, status]).trimEnd();
}

export const wordpress: Server = {
  obstacleIn(redirects) {
    // The plugin's settings can make it ignore letter case and the last slash.
    const keyOf = (path: string): string => path.toLowerCase().replace(/\/$/, '');
    const clashOf = clashesIn(redirects, { host: 'The Redirection plugin', keyOf, passesQuery: false });
    return (redirect) =>
      redirect.host === undefined
        ? (clashOf(redirect) ?? tooLong(ruleOf(redirect), 2000))
        : 'the Redirection plugin’s import matches no host';
  },
  linesOf: (redirects) => ['source,target,regex,code', ...redirects.map(ruleOf)],
};
