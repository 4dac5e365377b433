import { decodeLeniently } from '../uri/percent.js';

// Signatures, expiry times and build hashes change from run to run, and no list can name them all.

const WORDS = /^\p{Lu}?\p{Ll}*(?:[-_ +,./]\p{Lu}?\p{Ll}*)*$/u;

function looksGenerated(text: string): boolean {
  return text.includes('*') || (text.length >= 6 && !WORDS.test(decodeLeniently(text)));
}

/** A bundler puts its hash between the name and the extension. */
function outlineOfFile(name: string): string {
  const [stem = '', ...rest] = name.split('.');
  const extension = rest.pop();
  if (extension === undefined || /^(?:html?|php|aspx?)$/i.test(extension)) return name;
  const bare = stem.replace(/[-_](?:[\w-]{8}|[\w*]+)$/, (hash) =>
    looksGenerated(hash.slice(1)) ? '-*' : hash,
  );
  return [bare, ...rest.map((piece) => (looksGenerated(piece) ? '*' : piece)), extension].join('.');
}

/**
 * A URL without what may be generated. Where a fault lies in the URL's text and not in its target, any number may be.
 * That two URLs have one outline shows only that they can be the same.
 */
export function outlineOf(url: string, isAboutText: boolean): string {
  const [, folder = '', file = '', query = '', fragment = ''] =
    /^([^?#]*\/)?([^?#]*)([^#]*)(.*)$/s.exec(url) ?? [];
  const isChanging = (value: string): boolean =>
    looksGenerated(value) || (isAboutText && /^[\w.-]*\d[\w.-]*$/.test(value));
  return (
    folder.replace(/(?<=\/)[\w*-]+(?=\/)/g, (segment) =>
      segment === '*' || (segment.length >= 16 && looksGenerated(segment)) ? '*' : segment,
    ) +
    outlineOfFile(file) +
    query.replace(/(?<==)[^&]+|(?<=^\?)[^&=]+$/g, (value) => (isChanging(value) ? '*' : value)) +
    fragment
  );
}
