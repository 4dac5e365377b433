import type { Folders } from '../../document/load/folder.js';
import { redirectedIn } from '../../document/sources/redirect-files.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';

/** Returns a test for whether a redirect file in one of the folders answers for a URL. Hosts ignore the last slash. */
export function redirectedBy(folders: Folders): UrlMatcher {
  let matches: UrlMatcher | undefined;
  return (url) => {
    matches ??= matcherFor(
      [...folders.roots.keys()].flatMap(redirectedIn).map((from) => from.replace(/\*+/g, '**')),
    );
    const address = url.replace(/\/?(?:\?.*)?$/s, '');
    return [address, `${address}/`].some(matches);
  };
}
