import { Script } from 'node:vm';
import type { Request } from 'playwright-core';
import type { Withheld } from '../../task.js';
import type { Resource } from './resources.js';

const MOST_BYTES = 100 * 1024 * 1024;

type Fetched = Resource | Withheld | undefined;

/** HTML is never cached: it may be a login page that was sent instead of the script when the session ended. */
function isReusable(fetched: Fetched): fetched is Resource {
  if (!fetched || !('status' in fetched) || fetched.status !== 200) return false;
  const { 'cache-control': control = '', 'content-type': type = '' } = fetched.headers;
  return !/no-store/i.test(control) && !/html/i.test(type);
}

/** A site's scripts and styles are the same on every page, so each is fetched once in a run. */
export class ScriptCache {
  /** The cached responses, in the order of their first use. */
  readonly #kept = new Map<string, Promise<Fetched>>();
  readonly #sizes = new Map<string, number>();
  #bytes = 0;

  async get(request: Request, fetch: () => Promise<Fetched>): Promise<Fetched> {
    if (request.method() !== 'GET' || !/^(?:script|stylesheet)$/.test(request.resourceType())) return fetch();
    // The key includes the origin, because a response's CORS headers may allow only the origin that asked.
    const key = `${request.headers()['origin']} ${request.url()}`;
    const known = this.#kept.get(key);
    const earlier = known && (await known.catch(() => undefined));
    if (isReusable(earlier)) return { ...earlier, headers: withoutCookies(earlier.headers) };
    const pending = fetch();
    this.#kept.set(key, pending);
    let fetched: Fetched;
    try {
      return (fetched = await pending);
    } finally {
      if (isReusable(fetched)) this.#count(key, fetched.body.length);
      else this.#kept.delete(key);
    }
  }

  #count(key: string, size: number): void {
    this.#bytes += size - (this.#sizes.get(key) ?? 0);
    this.#sizes.set(key, size);
    for (const [oldest, freed] of this.#sizes) {
      if (this.#bytes <= MOST_BYTES) break;
      this.#bytes -= freed;
      this.#sizes.delete(oldest);
      this.#kept.delete(oldest);
    }
  }
}

function withoutCookies(headers: Resource['headers']): Resource['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => name !== 'set-cookie'));
}

/** Whether the source compiles as a classic script rather than a module. The source is never run. */
function isClassicScript(source: string): boolean {
  try {
    new Script(source);
    return true;
  } catch {
    return false;
  }
}

/**
 * Replaces a redirected module with one that re-exports it from its new address. A module's imports are relative to
 * where its redirects ended, but hreflint follows the redirects itself, so the browser never sees them.
 */
export function forwardingModule(request: Request, resource: Resource): Resource {
  const { movedTo, status, body } = resource;
  // Modules are always fetched with an Origin.
  if (
    movedTo === undefined ||
    status !== 200 ||
    request.resourceType() !== 'script' ||
    !request.headers()['origin']
  )
    return resource;
  const [source, address] = [body.toString(), JSON.stringify(movedTo)];
  if (!isClassicScript(source))
    return {
      ...resource,
      body: Buffer.from(
        `import * as moved from ${address}; export * from ${address}; export default moved.default;`,
      ),
    };
  return /\bimport\s*\(/.test(source) ? { ...resource, body: Buffer.from(`import(${address});`) } : resource;
}
