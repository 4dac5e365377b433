import type { Options } from '../config/options.js';
import type { SiteDefinition } from '../uri/site.js';

/** All that an executor needs. Plain JSON. */
export interface Setup {
  options: Options;
  site: SiteDefinition;
  /** The origins that get the secrets. Only a crawl has any. */
  origins: string[];
  /** In `check`, the folders and files that were named. */
  paths?: string[];
  /** In `redirects verify`, where no link is read: the site without the hosts that only the plan names. */
  plan?: { site: SiteDefinition };
}
