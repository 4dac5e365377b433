import type { Options } from '../config/options.js';
import type { SiteDefinition } from '../uri/site.js';

/** Everything that an executor needs. It is plain JSON, so it can be sent to another thread or process. */
export interface Setup {
  options: Options;
  site: SiteDefinition;
  /** The origins to which credentials are sent. The list is empty unless the run is a crawl. */
  origins: string[];
  /** In `check`, the folders and files that were named. */
  paths?: string[];
  /** Set in `redirects verify`, which reads no links. It holds the site without the hosts that only the plan names. */
  plan?: { site: SiteDefinition };
}
