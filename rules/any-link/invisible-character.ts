import {
  cite,
  decodeLeniently,
  defineRule,
  describeCharacter,
  escapeRuns,
  find,
  percentEncode,
  review,
  type Link,
} from 'hreflint/rule';

// This leaves out the joiners U+200C and U+200D, which are part of Persian words and emoji, and U+202F, which macOS
// puts in file names.
const INVISIBLE = /[\x80-\xa0\xad\u061c\u2000-\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]/g;
const SPACE_BETWEEN_WORDS = /(?<=[\p{L}\d])[\xa0\u2000-\u200a]+(?=[\p{L}\d%])/gu;

function holds(pattern: RegExp): (link: Link) => boolean {
  return ({ url, parts }) => pattern.test(url + decodeLeniently(parts.path));
}

export default defineRule({
  id: 'invisible-character',
  title: 'URLs hold no invisible characters',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: 'RFC 3987',
  fix: 'Type the URL again, or paste the corrected one.',
  codes: {
    invisible_character: {
      since: '0.1',
      traits: ['explains_dead_end'],
      title: 'Invisible character in the URL',
      reason:
        'Found {urls} on {url} with an invisible character that was probably pasted by mistake, for example “{example}” ({char}).',
      note: '{char}',
      why: 'The link looks right but asks for a different address. Such characters come along when text is copied from a document or a chat.',
      forEditors: 'Delete the whole address, and type it again by hand.',
      topic: 'encoding',
      citations: [
        cite('iri-no-bidi-formatting', holds(/[\u200e\u200f\u202a-\u202e]/)),
        cite('iri-look-alikes', holds(/[\u00a0\u2000-\u200b\ufeff]/)),
      ],
      bad: [
        { url: '/pricing\u200b', fix: review('/pricing') },
        { url: '/pricing%C2%A0', fix: review('/pricing') },
        { url: '/price\u00a0list', fix: review('/price%20list') },
      ],
      good: [
        { url: '/%D9%85%DB%8C%E2%80%8C%D8%B1%D9%88%D9%85', given: '(a Persian word with a non-joiner)' },
        '/s?q=10%C2%A0kg',
      ],
    },
  },
  checkLink(link) {
    const { url, parts } = link;
    const raw = find(INVISIBLE, url);
    const run = escapeRuns(parts.path).find(({ text }) => find(INVISIBLE, text));
    const encoded = find(INVISIBLE, run?.text);
    let first = raw;
    if (run?.text && encoded) {
      const start = parts.pathStart + run.start + percentEncode(run.text.slice(0, encoded.start)).length;
      if (!raw || start < raw.start)
        first = { ...encoded, start, end: start + percentEncode(encoded.values.found).length };
    }
    if (!first) return undefined;

    const path = parts.path.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
      const text = decodeLeniently(escapes);
      return find(INVISIBLE, text)
        ? text.replace(/[^]/gu, (one) => (find(INVISIBLE, one) ? one : percentEncode(one)))
        : escapes;
    });
    const mended = link
      .with({ path })
      .replace(SPACE_BETWEEN_WORDS, parts.scheme === 'tel' ? '-' : '%20')
      .replace(INVISIBLE, '');
    return {
      code: 'invisible_character',
      ...first,
      values: { char: describeCharacter(first.values.found) },
      fix: review(mended),
    };
  },
});
