import * as z from 'zod';
import { assertNotNewer, checked, membersOf } from '../../baseline/read-json.js';
import { statOf } from '../../disk/paths.js';
import type { Answer } from '../../document/answer.js';
import { UserError } from '../../errors.js';
import { prepareFile, writeWhole } from '../../report/files.js';
import type { ResolvedUrl } from '../../uri/resolve.js';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const CACHE_VERSION = 1;

const success = z.object({
  url: z.string(),
  at: z.iso.datetime(),
  status: z.number(),
  location: z.string().optional(),
  fragment: z.string().optional(),
});
type Success = z.infer<typeof success>;

async function successesIn(file: string): Promise<Success[]> {
  const successes: Success[] = [];
  let version: unknown;
  for await (const { value, isItem } of membersOf(file, ['external_cache_version'], ['successes'])) {
    if (isItem) successes.push(checked(success, value, 'successes'));
    else version = value;
  }
  assertNotNewer(version, CACHE_VERSION);
  if (version !== CACHE_VERSION) throw new UserError('it is another kind of file');
  return successes;
}

/** The file of `--external-cache`. It holds the URLs that worked, and the redirects that led to them. */
export class SuccessCache {
  readonly #file: string;
  readonly #successes = new Map<string, Success>();

  private constructor(file: string) {
    this.#file = file;
  }

  static async open(file: string): Promise<SuccessCache> {
    prepareFile(file);
    const cache = new SuccessCache(file);
    try {
      for (const known of statOf(file)?.size ? await successesIn(file) : [])
        if (Math.abs(Date.now() - Date.parse(known.at)) < KEPT_MS) cache.#successes.set(known.url, known);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(
        `Cannot read the cache ${file}: ${error.message}. Delete it, or name another file.`,
      );
    }
    cache.#dropLooseEnds();
    return cache;
  }

  answerOf(url: string): Answer | undefined {
    const { status, location, fragment } = this.#successes.get(url) ?? {};
    if (status === undefined) return undefined;
    return {
      outcome: location ? 'redirected' : 'present',
      status,
      location: location as ResolvedUrl | undefined,
      fragment,
    };
  }

  note(url: string, { outcome, status = 0, location, fragment }: Answer): void {
    if (outcome === 'present' || outcome === 'redirected')
      this.#successes.set(url, { url, at: new Date().toISOString(), status, location, fragment });
  }

  async save(): Promise<void> {
    this.#dropLooseEnds();
    const lines = [...this.#successes.keys()]
      .sort()
      .map((url) => `\n    ${JSON.stringify(this.#successes.get(url))}`);
    await writeWhole(this.#file, [
      `{\n  "external_cache_version": ${CACHE_VERSION},\n  "successes": [`,
      lines.join(),
      '\n  ]\n}\n',
    ]);
  }

  /** Drops the redirects that do not end at a cached success. */
  #dropLooseEnds(): void {
    for (const first of this.#successes.values()) {
      const passed = new Set<Success>();
      let hop: Success | undefined = first;
      while (hop?.location && !passed.has(hop)) hop = passed.add(hop) && this.#successes.get(hop.location);
      if (!hop || hop.location) this.#successes.delete(first.url);
    }
  }
}
