import { hasContent } from '../../document/answer.js';
import type { Entry } from '../../graph/entry.js';
import type { Variant } from '../../lint/target.js';
import { hasCapitals } from '../../uri/characters.js';
import { comparisonKey, differences, LEVELS } from '../../uri/keys.js';
import { withoutTracking } from '../../uri/parameters.js';
import { pathAndQuery } from '../../uri/resolve.js';
import { withoutStandIn } from '../../uri/site.js';
import type { RunFacts } from '../run-facts.js';
import type { VariantGroup } from '../schema.js';

/** How many documents link to a spelling, and the first few of them. */
export interface Inbound {
  links: number;
  linkedFrom: string[];
}

/** What the rest of the analysis knows about a URL. */
export interface Preferences extends Pick<RunFacts, 'trafficOf'> {
  counts: (entry: Entry) => boolean;
  preferredFor: (url: string) => string;
}

type Member = Entry & Inbound;

function rfcKey({ url }: Member): string {
  return comparisonKey(url, { level: 'rfc' });
}

/** Returns the URL that the site prefers to this spelling: its redirect's target, or else its canonical. */
function declared({ answer }: Member): string | undefined {
  return answer?.location ?? answer?.canonical;
}

function exists({ answer }: Member): boolean {
  return answer?.outcome !== 'missing';
}

/**
 * Sorts the best spelling first. Spellings that exist and do not redirect come before the others. Next come those that
 * the search signals do not advise against, so that no two suggestions contradict each other. After that it prefers a declared canonical, a redirect's target, the most visited, one in normal form, the most linked, and one in lower
 * case, in that order.
 */
function ranked(members: Member[], { preferredFor, trafficOf }: Preferences): Member[] {
  const canonicals = new Set(members.map(({ answer }) => answer?.canonical));
  const locations = new Set(members.map(({ answer }) => answer?.location));
  const merits = (member: Member): number[] =>
    [
      exists(member),
      !member.answer?.location,
      preferredFor(member.url) === member.url,
      canonicals.has(member.url),
      locations.has(member.url),
      trafficOf?.(member.url) ?? 0,
      rfcKey(member) === member.url,
    ]
      .map(Number)
      .concat(member.links, Number(!hasCapitals(pathAndQuery(member.url))));
  const scored = members.map((member) => ({ member, merits: merits(member) }));
  return scored
    .sort((a, b) => b.merits.map((merit, index) => merit - (a.merits[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ member }) => member);
}

function shareCanonical(a: Member, b: Member): boolean {
  return (declared(a) ?? a.url) === (declared(b) ?? b.url);
}

/**
 * Whether two spellings are known to be different pages. A token or a time stamp changes a page's content but not its
 * title, so different content is not enough if the titles are the same.
 */
function areOtherPages({ answer: a }: Member, { answer: b }: Member): boolean {
  return (
    a?.checksum !== undefined &&
    b?.checksum !== undefined &&
    a.checksum !== b.checksum &&
    (a.title === undefined || a.title !== b.title)
  );
}

/**
 * Returns a key that is equal for the same content. It prefers the content hash to the checksum of the bytes, since
 * many pages hold the current time.
 */
function contentOf({ answer }: Member): string | number | undefined {
  if (answer?.status !== 200) return undefined;
  const { contentHash, title, checksum } = answer;
  return contentHash ? `${contentHash.text} ${contentHash.linkText} ${title}` : checksum;
}

/**
 * Whether a URL is a sorted or filtered view of a list. A list has endless views, so their spellings get only advice.
 */
function isListView({ url, answer }: Member): boolean {
  return withoutTracking(url).includes('?') && !(answer && hasContent(answer));
}

function firstBy(
  members: Member[],
  keyOf: (member: Member) => string | number | undefined,
): (member: Member) => Member | undefined {
  const firsts = new Map(members.toReversed().map((member) => [keyOf(member), member]));
  return (member) => {
    const key = keyOf(member);
    const first = key === undefined ? undefined : firsts.get(key);
    return first === member ? undefined : first;
  };
}

/**
 * Compares the answers of the spellings that share a `loose` key. Returns what is wrong with each spelling other than
 * the best, and the group that the report shows.
 */
export function compareVariants(
  key: string,
  all: Member[],
  preferences: Preferences,
): { lesser: Map<string, Variant>; group?: VariantGroup } {
  const { counts, preferredFor } = preferences;
  const lesser = new Map<string, Variant>();
  const live = ranked(all, preferences).filter(exists);
  const [best] = live;
  // A login form has an address for each page that links to it, and nobody chooses how those are spelt.
  const isTool = ({ answer }: Member): boolean =>
    answer?.resembles === 'login' || answer?.reason?.code === 'sampled';
  if (!best || live.every(isTool)) return { lesser };
  const equivalentOf = firstBy(live, rfcKey);
  const duplicateOf = firstBy(live.every(isListView) ? [] : live, contentOf);

  const related = [best];
  for (const member of all) {
    if (member === best) continue;
    if (!exists(member)) {
      if (best.answer?.outcome === 'checked' || best.answer?.outcome === 'present')
        lesser.set(member.url, { existsAs: best.url });
      continue;
    }
    const equivalent = equivalentOf(member);
    const duplicate = duplicateOf(member);
    const isSettled = declared(member) !== undefined || shareCanonical(member, best);
    const isUnknown =
      !equivalent &&
      !duplicate &&
      !isSettled &&
      !areOtherPages(member, best) &&
      counts(member) &&
      counts(best);
    const variant: Variant = {
      equivalentTo:
        equivalent && (equivalent.links > 0 || !member.answer?.location) ? equivalent.url : undefined,
      duplicateOf: duplicate && !shareCanonical(member, duplicate) ? duplicate.url : undefined,
      similarTo: isUnknown ? best.url : undefined,
    };
    if (Object.values(variant).some(Boolean)) lesser.set(member.url, variant);
    if (equivalent ?? duplicate ?? (isUnknown || shareCanonical(member, best))) related.push(member);
  }
  if (related.filter(({ links, depth }) => links > 0 || depth === 0).length < 2 && lesser.size === 0)
    return { lesser };
  return {
    lesser,
    group: related.length > 1 ? groupOf(key, withoutTracking(preferredFor(best.url)), related) : undefined,
  };
}

function groupOf(key: string, canonical: string, members: Member[]): VariantGroup {
  const variants = members.map((member) => ({
    url: withoutStandIn(member.url),
    value: member.links,
    differs_by: differences(member.url, canonical),
    status: member.answer?.status,
    linked_from: member.linkedFrom.map(withoutStandIn),
  }));
  return {
    key: withoutStandIn(key),
    level:
      LEVELS.find((level) => new Set(members.map(({ url }) => comparisonKey(url, { level }))).size === 1) ??
      'loose',
    canonical: withoutStandIn(canonical),
    total: variants.reduce((sum, { value }) => sum + value, 0),
    variants: variants.sort((a, b) => b.value - a.value),
  };
}
