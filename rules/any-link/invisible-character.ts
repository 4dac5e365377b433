import { cite, decodeLeniently, defineRule, describeCharacter, review, type Link } from 'hreflint/rule';

// This leaves out U+202F, which macOS puts in file names.
const INVISIBLE = /^[\x80-\xa0\xad\u061c\u2000-\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]$/;
const JOINER = /^[\u200c\u200d]$/;
/** A joiner after one of these is part of a word, as in Persian, or of an emoji. */
const JOINABLE = /^(?![\0-\x7f\p{Script=Latin}])[\p{L}\p{M}\p{N}\p{S}]$/u;
const CHARACTER = /%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|[^]/giu;
const SPACES = /[\xa0\u2000-\u200a]/g;
const SPACE_BETWEEN_WORDS = /(?<=[\p{L}\d])[\xa0\u2000-\u200a]+(?=[\p{L}\d%])/gu;

/** Splits a URL into its characters, each as it is written. An encoded one counts as invisible only in the path. */
function charactersOf({ url, parts }: Link): { written: string; start: number; invisible?: string }[] {
  let visible = '';
  return Array.from(url.matchAll(CHARACTER), ({ 0: written, index: start }) => {
    const character = decodeLeniently(written);
    const isStray = JOINER.test(character) ? !JOINABLE.test(visible) : INVISIBLE.test(character);
    if (!isStray && !JOINER.test(character)) visible = character;
    const counts =
      written === character || (start >= parts.pathStart && start < parts.pathStart + parts.path.length);
    return { written, start, invisible: isStray && counts ? character : undefined };
  });
}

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
        { url: '/rules%E2%80%8B%E2%80%8C%EF%BB%BF%E2%80%8D', fix: review('/rules') },
        { url: '/rules%E2%80%8D', fix: review('/rules') },
        { url: '/price\u00a0list', fix: review('/price%20list') },
      ],
      good: [
        { url: '/%D9%85%DB%8C%E2%80%8C%D8%B1%D9%88%D9%85', given: '(a Persian word with a non-joiner)' },
        { url: '/می%E2%80%8Cروم', given: '(the same, as a browser shows it)' },
        '/s?q=10%C2%A0kg',
      ],
    },
  },
  checkLink(link) {
    const characters = /[^\0-\x7f]|%(?:C2|D8|E2|EF)/i.test(link.url) ? charactersOf(link) : [];
    const { start = 0, written = '', invisible } = characters.find((one) => one.invisible) ?? {};
    if (invisible === undefined) return undefined;
    const mended = characters
      .map((one) => (one.invisible === undefined ? one.written : (one.invisible.match(SPACES)?.[0] ?? '')))
      .join('')
      .replace(SPACE_BETWEEN_WORDS, link.parts.scheme === 'tel' ? '-' : '%20')
      .replace(SPACES, '');
    const values = { char: describeCharacter(invisible) };
    return { code: 'invisible_character', start, end: start + written.length, values, fix: review(mended) };
  },
});
