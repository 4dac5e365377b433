import { Alternates } from './alternates.js';
import { StateFile, temporaryFile } from './database.js';
import { Destinations } from './destinations.js';
import { Documents } from './documents.js';
import { ForeignUrls } from './foreign-urls.js';
import { Frontier } from './frontier.js';
import { JudgedPages } from './judged-pages.js';
import { Probes } from './probes.js';
import { Reach } from './reach.js';
import { CRAWL_TABLES, upgrade, versionOf } from './schema.js';
import { Urls } from './urls.js';
import { VariantGroups } from './variant-groups.js';

/** What must stay the same for a crawl to be continued. */
export interface Identity {
  site: string;
  rules: string;
}

/** Refuses a file that holds another crawl, before anything in it changes. Gives whether its crawl is to be continued. */
function claim(file: StateFile, { site, rules }: Identity): boolean {
  const version = versionOf(file);
  const meta = new Map(version > 0 ? file.rows<[string, string]>('SELECT key, value FROM meta') : []);
  const isUnfinished = meta.get('finished') === 'no';
  if (meta.size > 0 && meta.get('site') !== site)
    throw file.refusal(`holds a crawl of another site (${meta.get('site')})`);
  if (isUnfinished && meta.get('rules') !== rules)
    throw file.refusal('holds an unfinished crawl with another rule set or scope');
  upgrade(file, version);
  if (isUnfinished) return true;
  // A finished crawl is never reported again as if it were today's.
  for (const table of CRAWL_TABLES) file.execute(`DELETE FROM ${table}`);
  for (const [key, value] of Object.entries({ site, rules, finished: 'no' })) setMeta(file, key, value);
  return false;
}

function setMeta(file: StateFile, key: string, value: string): void {
  file.write('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
}

/** A run's state. Without a path it lives in a temporary file. */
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
  /** It holds an unfinished crawl from an earlier run. */
  isResumed = false;
  readonly #file: StateFile;
  readonly #isTemporary: boolean;
  #isOpen = true;

  constructor(path?: string, identity: Identity = { site: '', rules: '' }) {
    const prepare = (file: StateFile): void => void (this.isResumed = claim(file, identity));
    const file = (this.#file =
      path === undefined ? temporaryFile(prepare) : new StateFile(path, false, prepare));
    this.#isTemporary = path === undefined;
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

  get path(): string {
    return this.#file.path;
  }

  /** The run has no more use for it. A crawl is finished only once its reports are written. */
  finish(): void {
    if (!this.#isTemporary) setMeta(this.#file, 'finished', 'yes');
    this.#end(this.#isTemporary);
  }

  /** The same command can pick up from here. Someone must tell the user the file's name. */
  keep(): void {
    this.#end(false);
  }

  /** For an end that leaves no report. A temporary file stays only if there is someone to name it to. */
  abandon(name?: (path: string) => void): void {
    if (!this.#isOpen) return;
    this.#end(this.#isTemporary && !name);
    name?.(this.path);
  }

  #end(removes: boolean): void {
    this.#isOpen = false;
    if (removes) this.#file.remove();
    else this.#file.close();
  }
}
