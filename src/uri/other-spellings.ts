import { decodeLeniently, percentEncode } from './percent.js';
import { originOf, pathAndQuery, requestUrl, type ResolvedUrl } from './resolve.js';

/** A name without its letter case and Unicode form. */
export function foldedName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** The likely other names of the file or page that `url` misses. A query has too many to try. */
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
