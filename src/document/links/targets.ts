import type { PageContext } from '../../lint/links/link.js';
import { withQueryIn } from '../../uri/query-encoding.js';
import {
  folderOf,
  isHttp,
  originOf,
  parseAsBrowser,
  requestUrl,
  type ResolvedUrl,
} from '../../uri/resolve.js';
import { holdsTemplateSyntax } from '../../uri/template-syntax.js';

/** Matches path segments that URL resolution leaves unchanged. */
const NAMES = /^(?:[\w-][\w.-]*(?:\/|$))*$/;
/** Matches an optional `./`, then any number of `../`, then segments like those of `NAMES`. */
const SIMPLE_PATH = /^(?:\.\/)?(?:\.\.\/)*(?:[\w-][\w.-]*(?:\/|$))+$/;

export function resolveOnPage(written: string, { base }: PageContext, encoding: string): URL | undefined {
  return parseAsBrowser(withQueryIn(encoding, written), base.href);
}

/** Returns the folder of `url`, followed by each folder above it. */
function foldersOf(url: ResolvedUrl): string[] {
  const root = `${originOf(url)}/`;
  const folders = [folderOf(url)];
  for (let folder = folderOf(url); folder.length > root.length; folders.push(folder))
    folder = folderOf(folder.slice(0, -1));
  return folders;
}

/** Returns the rest of a reference that starts with `/` or with `root`, and undefined for any other reference. */
function belowRoot(reference: string, root: string): string | undefined {
  if (reference.startsWith('/')) return reference.slice(1);
  return reference.startsWith(root) ? reference.slice(root.length) : undefined;
}

/**
 * Returns a function that resolves a reference to a URL of the site. The most common references are resolved without
 * the URL parser.
 */
export function targetsOn(
  page: PageContext,
  encoding: string,
): (reference: string) => ResolvedUrl | undefined {
  const baseTarget = page.site.target(page.base);
  const folders = baseTarget ? foldersOf(baseTarget) : [];
  const root = folders.at(-1);

  return (reference) => {
    if (reference === '') return baseTarget;
    const fromRoot = root && belowRoot(reference, root);
    if (fromRoot !== undefined && NAMES.test(fromRoot)) return (root + fromRoot) as ResolvedUrl;
    if (SIMPLE_PATH.test(reference)) {
      let start = reference.startsWith('./') ? './'.length : 0;
      let up = 0;
      for (; reference.startsWith('../', start); up++) start += '../'.length;
      const folder = folders[up];
      if (folder) return (folder + reference.slice(start)) as ResolvedUrl;
    }
    // The `#` stands for the fragment that was cut off, since spaces before one belong to the path.
    const url = resolveOnPage(`${reference}#`, page, encoding);
    return url && page.site.target(url);
  };
}

/** Returns the external URL that a reference leads to, if there is one. */
export function externalTarget(
  reference: string,
  page: PageContext,
  encoding: string,
): ResolvedUrl | undefined {
  const url = holdsTemplateSyntax(reference) ? undefined : resolveOnPage(`${reference}#`, page, encoding);
  return url && isHttp(url) && !page.site.owns(url) ? requestUrl(url) : undefined;
}
