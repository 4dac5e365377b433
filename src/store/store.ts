import { Alternates } from './alternates.js';
import { Sqlite } from './database.js';
import { Destinations } from './destinations.js';
import { Documents } from './documents.js';
import { ForeignUrls } from './foreign-urls.js';
import { Frontier } from './frontier.js';
import { JudgedPages } from './judged-pages.js';
import { Probes } from './probes.js';
import { Reach } from './reach.js';
import { SHARED_TABLES } from './schema.js';
import { Urls } from './urls.js';
import { VariantGroups } from './variant-groups.js';

/** What a run has learnt of the site. It holds real URLs, secrets included, and never outlives the process. */
export class Store {
  readonly urls: Urls;
  readonly frontier: Frontier;
  readonly documents: Documents;
  readonly foreign: ForeignUrls;
  readonly probes: Probes;
  readonly destinations: Destinations;
  readonly alternates: Alternates;
  readonly reach: Reach;
  readonly variants: VariantGroups;
  readonly judged: JudgedPages;
  readonly #file = new Sqlite();

  constructor() {
    const file = this.#file;
    file.execute(SHARED_TABLES);
    this.urls = new Urls(file);
    this.frontier = new Frontier(file);
    this.foreign = new ForeignUrls(file);
    this.documents = new Documents(file, this.foreign);
    this.probes = new Probes(file);
    this.destinations = new Destinations(file, this.documents);
    this.alternates = new Alternates(file);
    this.reach = new Reach(file);
    this.variants = new VariantGroups(file);
    this.judged = new JudgedPages(file);
  }

  close(): void {
    this.#file.close();
  }
}
