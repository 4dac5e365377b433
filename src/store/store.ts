import { StateFile, temporaryFile } from './database.js';
import { Frontier } from './frontier.js';
import { Results } from './results.js';
import { Variants } from './variants.js';

/** What must stay the same for a crawl to be continued. */
export interface Identity {
  site: string;
  rules: string;
}

/** A run's state. Without a path it lives in a temporary file. */
export class Store {
  readonly frontier: Frontier;
  readonly results: Results;
  readonly variants: Variants;
  /** It holds an unfinished crawl from an earlier run. */
  readonly isResumed: boolean;
  readonly #file: StateFile;
  readonly #isTemporary: boolean;

  constructor(path?: string, identity: Identity = { site: '', rules: '' }) {
    this.#isTemporary = path === undefined;
    this.#file = path === undefined ? temporaryFile() : new StateFile(path);
    try {
      this.isResumed = this.#claim(identity);
    } catch (error) {
      this.#file.close();
      throw error;
    }
    this.frontier = new Frontier(this.#file);
    this.results = new Results(this.#file);
    this.variants = new Variants(this.#file);
  }

  get path(): string {
    return this.#file.path;
  }

  /** `isFinished` only once the reports are written: until then the same command picks up from here. */
  close(isFinished: boolean): void {
    if (isFinished && this.#isTemporary) return this.#file.remove();
    if (isFinished) this.#setMeta('finished', 'yes');
    this.#file.close();
  }

  /** After an error that leaves no report to name the file, only a file that the user named is worth keeping. */
  abandon(): void {
    this.close(this.#isTemporary);
  }

  #claim({ site, rules }: Identity): boolean {
    const meta = new Map(this.#file.rows<[string, string]>('SELECT key, value FROM meta'));
    const isUnfinished = meta.get('finished') === 'no';
    if (meta.size > 0 && meta.get('site') !== site)
      throw this.#file.refusal(`holds a crawl of another site (${meta.get('site')})`);
    if (isUnfinished && meta.get('rules') !== rules)
      throw this.#file.refusal('holds an unfinished crawl with another rule set or scope');
    if (isUnfinished) return true;
    // A finished crawl is never reported again as if it were today's.
    this.#file.execute('DELETE FROM urls; DELETE FROM verdicts; DELETE FROM links');
    for (const [key, value] of Object.entries({ site, rules, finished: 'no' })) this.#setMeta(key, value);
    return false;
  }

  #setMeta(key: string, value: string): void {
    this.#file.write('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
  }
}
