import { csvLine } from '../../../../report/cells.js';
import { encodeDisallowed } from '../../../../uri/keys.js';
import { withoutStandIn } from '../../../../uri/site.js';
import type { Server } from './server.js';

export const csv: Server = {
  preamble: () => ['from,to,status'],
  ruleOf: ({ from, location }) =>
    csvLine([
      withoutStandIn(`${from.origin}${encodeDisallowed(from.pathname + from.search)}`),
      location,
      301,
    ]).trimEnd(),
};
