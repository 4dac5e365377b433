import { globMatcher } from '../../uri/glob.js';
import { foldedName } from '../../uri/other-spellings.js';

/** What answers at an address. A redirect or a list page has no source file. */
export interface Route {
  address: string;
  file?: string;
  isDraft?: boolean;
}

/** Returns the path of the file that the build writes for an address. */
function outputOf(address: string): string {
  if (address.endsWith('/')) return `${address}index.html`;
  return /\.[a-z]\w*$/i.test(address) ? address : `${address}/index.html`;
}

/** Returns the files that a web server tries for an address, as `check` does in a built site. */
function candidatesFor(address: string): string[] {
  return address.endsWith('/')
    ? [`${address}index.html`]
    : [address, `${address}.html`, `${address}/index.html`];
}

/** Returns a test for patterns in which `*` matches any text. A slash at the end makes no difference. */
export function patternMatcher(patterns: string[]): (address: string) => boolean {
  const bare = (address: string): string => address.replace(/(?<=.)\/$/, '');
  const matchers = patterns.map((pattern) =>
    globMatcher(
      bare(pattern)
        .replace(/[{\\]/g, '\\$&')
        .replace(/(\/?)\*+/g, (_all, slash: string) => `${slash && '\\/'}**`),
    ),
  );
  return (address) => matchers.some((matches) => [address, bare(address), `${address}.html`].some(matches));
}

/** The addresses of a site, as its build would have them. */
export class Routes {
  readonly #byOutput = new Map<string, Route>();
  /** Every folder of the built site, with a slash at its end. */
  readonly #folders = new Set<string>();
  #byFolded: Map<string, Route> | undefined;
  #names: Set<string> | undefined;

  /** The first route for an address stays. A page's name may hold a dot, so `isFile` tells a copied file from a page. */
  add(route: Route, isFile = false): void {
    const { address } = route;
    const outputs = isFile
      ? [address]
      : [outputOf(address), ...(/\.html$/.test(address) ? [] : [`${address.replace(/\/$/, '')}/index.html`])];
    for (const output of outputs) {
      if (!this.#byOutput.has(output)) this.#byOutput.set(output, route);
      for (let end = 0; (end = output.indexOf('/', end) + 1) > 0;) this.#folders.add(output.slice(0, end));
    }
  }

  find(address: string): Route | undefined {
    for (const output of candidatesFor(address))
      if (this.#byOutput.has(output)) return this.#byOutput.get(output);
    return undefined;
  }

  /** Returns the address that differs from a missing one only in letter case or Unicode form. */
  otherSpellingOf(address: string): string | undefined {
    const byFolded = (this.#byFolded ??= new Map(
      Array.from(this.#byOutput, ([output, route]) => [foldedName(output), route]),
    ));
    return candidatesFor(foldedName(address))
      .map((output) => byFolded.get(output))
      .find((route) => route && !route.isDraft)?.address;
  }

  /** Returns the highest folder of an address in which the site has nothing. */
  missingFolderOf(address: string): string | undefined {
    const output = outputOf(address);
    for (let end = 0; (end = output.indexOf('/', end) + 1) > 0;)
      if (!this.#folders.has(output.slice(0, end))) return output.slice(0, end);
    return undefined;
  }

  /** Whether some page has the same last name as an address, which suggests that it moved. */
  hasPageNamedLike(address: string): boolean {
    const nameOf = (path: string): string => /([^/]*?)(?:\/index)?(?:\.html)?\/?$/.exec(path)?.[1] ?? '';
    return (this.#names ??= new Set(Array.from(this.#byOutput.keys(), nameOf))).has(nameOf(address));
  }
}
