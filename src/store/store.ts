import { StateFile, temporaryFile } from './database.js';
import { Frontier } from './frontier.js';
import { Results } from './results.js';
import { Variants } from './variant-groups.js';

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
  #isOpen = true;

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

  /** The run has no more use for it. A crawl is finished only once its reports are written. */
  finish(): void {
    if (!this.#isTemporary) this.#setMeta('finished', 'yes');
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
