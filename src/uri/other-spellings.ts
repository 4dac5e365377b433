import { decodeLeniently, percentEncode } from './percent.js';
import { originOf, pathAndQuery, requestUrl, type ResolvedUrl } from './resolve.js';

/** Returns a form of a name in which differences of letter case and Unicode normalisation disappear. */
export function foldedName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/**
 * Returns the likely other spellings of a missing URL's last segment. A URL with a query gets none, because it would
 * have too many to try.
 */
export function otherSpellingsOf(url: ResolvedUrl): ResolvedUrl[] {
  const [, folder, written = '', slash = ''] = /^([^?]*\/)([^/?]+)(\/?)$/.exec(pathAndQuery(url)) ?? [];
  if (folder === undefined) return [];
  const name = decodeLeniently(written);
  const isFile = /\.(?!html?$)[a-z\d]{2,4}$/i.test(name);
  const ofFile = isFile
    ? [
        name.replace(/^./u, (first) => first.toUpperCase()),
        name.replace(/\.\w+$/, (end) => end.toUpperCase()),
      ]
    : [];
  const names = new Set([name.normalize('NFC'), name.normalize('NFD'), name.toLowerCase(), ...ofFile]);
  names.delete(name);
  return Array.from(names, (other) =>
    requestUrl(new URL(originOf(url) + folder + other.replace(/[%?#/\\]/g, percentEncode) + slash)),
  );
}
