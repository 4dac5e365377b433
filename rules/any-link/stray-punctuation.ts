import { cite, decodeLeniently, defineRule, review } from 'hreflint/rule';

const QUOTE = String.raw`(?:\\?["'“”„‘’«»]|%22|%E2%80%9[89CDE])`;
const OPENING = new RegExp(`^(?:${QUOTE}|<(?=https?:))`, 'i');
const CLOSING = new RegExp(`(?:${QUOTE}|>)$`, 'i');
const OPENER_OF: Record<string, string> = { ')': '(', ']': '[', '}': '{', '>': '<', '”': '“', '’': '‘' };

function isMatched(mark: string, text: string): boolean {
  const times = (character: string): number => text.split(character).length - 1;
  const opener = OPENER_OF[mark];
  return opener ? times(opener) >= times(mark) : times(mark) % 2 === 0;
}

export default defineRule({
  id: 'stray-punctuation',
  title: 'URLs end where they should',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Remove the punctuation from the URL.',
  codes: {
    stray_punctuation: {
      since: '0.1',
      traits: ['explains_dead_end', 'not_meant_as_relative'],
      title: 'Stray punctuation around the URL',
      reason:
        'Found {urls} on {url} with punctuation that probably belongs to the text around it, for example “{example}”.',
      note: 'not part of the address',
      why: 'The quote or bracket is sent as part of the address, so the page is usually not found.',
      forEditors: 'Remove the quotation mark, bracket or full stop that was copied along with the address.',
      topic: 'broken-links',
      citations: [cite('wrappers-not-part')],
      bad: [
        { url: 'https://example.org/a)', fix: review('https://example.org/a') },
        { url: 'https://example.org/a]', fix: review('https://example.org/a') },
        { url: 'https://example.org/a.html>', fix: review('https://example.org/a.html') },
        { url: '“https://example.org/”', fix: review('https://example.org/') },
      ],
      good: ['/wiki/Perl_(language)', "/s?q='tea'", '/s?size=12%22', 'http://[2001:db8::7]'],
    },
  },
  checkLink({ url }) {
    const opening = OPENING.exec(url)?.[0];
    const inner = url.slice(opening?.length);
    const closing = opening && CLOSING.exec(inner)?.[0];
    if (opening && (closing || /^(?:https?:|\/)/i.test(inner))) {
      return {
        code: 'stray_punctuation',
        start: 0,
        end: opening.length,
        fix: review(inner.slice(0, inner.length - (closing?.length ?? 0))),
      };
    }
    const [tail, mark] = /([)\]}>"'”’])[.,;]?$/.exec(url.slice(-2)) ?? [];
    if (!tail || !mark || isMatched(mark, decodeLeniently(url))) return undefined;
    return {
      code: 'stray_punctuation',
      start: url.length - tail.length,
      end: url.length,
      fix: review(url.slice(0, -tail.length)),
    };
  },
});
