import { csvLine } from '../../../../report/cells.js';
import { encodeDisallowed } from '../../../../uri/keys.js';
import { withoutStandIn } from '../../../../uri/site.js';
import type { Server } from './server.js';

export const csv: Server = {
  obstacleIn: () => () => undefined,
  linesOf: (redirects) => [
    'from,to,status',
    ...redirects.map(({ from, location = '', status }) =>
      csvLine([
        withoutStandIn(from.origin + encodeDisallowed(from.pathname + from.search)),
        location,
        status,
      ]).trimEnd(),
    ),
  ],
};
