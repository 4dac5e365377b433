import {
  cite,
  decodeLeniently,
  defineRule,
  distance,
  isRefresh,
  review,
  vitepressSlug,
  type DocumentFacts,
} from 'hreflint/rule';

/** HTML, 7.4.6.3. */
const TOP_OF_PAGE = /^(?:top)?$/i;
/** Matches a fragment that holds a script's route or settings, and so does not name an id. */
const NAMES_NO_ID = /^[/!?]|^[\w.[\]-]+=/i;
/** Matches the ids that GitHub adds to what it renders: for lines of the source, the README's box, and footnotes. */
const ADDED_BY_GITHUB = /^(?:L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?|readme|fn(?:ref)?[-:]?\d.*)$/;
/** The nearest id is not looked for on a page that has more pairs of a dead fragment and an id than this. */
const MOST_COMPARISONS = 2_000_000;

/**
 * Returns the ids that a fragment may refer to. A browser tries the fragment in its encoded form, and then decoded
 * (HTML, "find a potential indicated element").
 */
function namesIn(fragment: string, { kind, fragments }: DocumentFacts): string[] {
  const sent = URL.parse(`#${fragment}`, 'http://host/')?.hash.slice(1) ?? fragment;
  const decoded = decodeLeniently(sent);
  if (fragments) return [sent, decoded, ...(fragments === 'slugified' ? [vitepressSlug(decoded)] : [])];
  const names =
    kind === 'markdown'
      ? [sent, decoded, decoded.toLowerCase(), decoded.replace(/^user-content-/, '')]
      : [sent, decoded];
  // GitHub, Gitea and similar sites put this prefix before each id that an author wrote. Their script adds it to the
  // fragment.
  return [...names, ...names.map((name) => `user-content-${name}`)];
}

function folded(name: string): string {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/**
 * Returns a function that finds the one id that differs from a name only in case, accents or a letter or two. The
 * digits must be the same, because a different number means a different section.
 */
function nearestIn(ids: Set<string>): (name: string) => string | undefined {
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const candidates = Array.from(ids, (id) => ({ id, text: folded(id), digits: digitsOf(id) }));
  return (name) => {
    const [text, digits] = [folded(name), digitsOf(name)];
    const allowed = Math.min(2, Math.floor(text.length / 4));
    const [best, next] = candidates
      .filter((other) => other.digits === digits && Math.abs(other.text.length - text.length) <= allowed)
      .map(({ id, text: other }) => ({ id, edits: distance(text, other) }))
      .sort((a, b) => a.edits - b.edits);
    return best && best.edits <= allowed && best.edits !== next?.edits ? best.id : undefined;
  };
}

const withIds = (...ids: string[]): { document: { ids: string[] } } => ({ document: { ids } });

export default defineRule({
  id: 'broken-fragment',
  title: 'Fragments name a part of their page',
  class: 'C3 Standard',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Point the link at a section that exists, give the section that id, or drop the part from the #.',
  roles: ['navigation'],
  codes: {
    broken_fragment: {
      since: '0.2',
      title: 'Link to a section that does not exist',
      reason: 'Found {urls} on {url} naming a section that the page does not have, for example “{example}”.',
      note: 'the page has no “{name}”',
      why: 'Visitors land at the top of the page, and have to search for what the link promised.',
      forEditors:
        'The section it jumps to is gone. Link to another section, or remove the # and what follows it.',
      topic: 'broken-links',
      citations: [cite('fragment-identifies')],
      bad: [
        { url: '/faq#returns', target: withIds('shipping'), given: 'when /faq has no such id', fix: null },
        {
          url: '/faq#Shiping',
          target: withIds('shipping'),
          given: 'when it has “shipping”',
          fix: review('/faq#shipping'),
        },
        { url: '/faq#step-19', target: withIds('step-1'), given: 'when it has “step-1”', fix: null },
      ],
      good: [
        { url: '/faq#gr%C3%BCn', target: withIds('grün'), given: 'when it has “grün”' },
        { url: '/faq#top', target: withIds() },
        { url: '/faq#%74op', target: withIds() },
        {
          url: '/readme#usage',
          target: withIds('user-content-usage'),
          given: 'when it has “user-content-usage”',
        },
        { url: '/faq#:~:text=tea', target: withIds() },
        { url: '/app#/settings', target: withIds() },
        { url: '/report.pdf#page=5' },
      ],
    },
  },
  checkDestination({ document, fragments, redirects }) {
    const known = fragments.length > 0 ? document?.ids : undefined;
    // A browser does not carry a fragment over a refresh, so the link leads to the top of the page.
    if (!document || !known || redirects.some(isRefresh)) return undefined;
    const ids = new Set(known);
    const replacement = redirects.findLast(({ fragment }) => fragment !== undefined)?.fragment;
    const dead = fragments.flatMap((fragment) => {
      const [sought = '', ...directives] = (replacement ?? fragment).split(':~:');
      const isAlive =
        ids.has(sought) ||
        NAMES_NO_ID.test(sought) ||
        TOP_OF_PAGE.test(decodeLeniently(sought)) ||
        (document.kind === 'markdown' && ADDED_BY_GITHUB.test(sought)) ||
        namesIn(sought, document).some((name) => ids.has(name));
      return isAlive ? [] : { fragment, name: decodeLeniently(sought), directives };
    });
    const isMendable =
      dead.length > 0 && replacement === undefined && dead.length * ids.size <= MOST_COMPARISONS;
    const nearest = isMendable ? nearestIn(ids) : undefined;
    return dead.map(({ fragment, name, directives }) => {
      const id = nearest?.(name);
      const fix = id === undefined ? undefined : review(`#${[id, ...directives].join(':~:')}`);
      return { code: 'broken_fragment' as const, fragment, values: { name }, fix };
    });
  },
});
