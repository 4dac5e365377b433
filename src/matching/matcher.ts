// Ranks a site's pages by how likely each is the place where a missing page went.
import { increment } from '../maps.js';
import { isConvincing, isTypo, reasonOf, scoreOf, type Evidence } from './evidence.js';
import { featuresOf, sharedTitleParts, type Features, type KnownPage } from './features.js';
import { FolderMoves } from './folder-moves.js';
import { likenessOfCompound, likenessToRun, likenessToWords } from './likeness.js';
import { PageIndex } from './page-index.js';

export interface Match {
  /** With `high`, the first candidate is the page beyond reasonable doubt. With `none`, no page is like the missing one. */
  confidence: 'high' | 'review' | 'none';
  /** The URLs of up to three pages, the most likely first. */
  candidates: string[];
  /** Why the first candidate was chosen, in words that follow “it has”. */
  reason: string;
}

interface Ranking {
  match: Match;
  /** The first candidate, if it is clearly ahead and alike enough to show where its folder went. */
  witness?: Evidence;
  /** The positions of the pages that the second round looks at again. */
  shortlist: number[];
}

const LEAST_SCORE = 0.25;
/** A sure match is ahead of the next candidate by this much. */
const LEAD = 0.2;
const SHORTLIST = 8;

function counted(keys: (string | undefined)[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const key of keys) increment(counts, key);
  return counts;
}

/** Returns a function that compares a live page's name with that of `old`. A title may hold the name too. */
function likenessToName(old: Features, index: PageIndex): (page: Features) => number {
  const [likeName, likeStem] = [likenessToRun(old.name, index), likenessToRun(old.stem, index)];
  const likeWords = likenessToWords(old.nameWords, index);
  return (page) => {
    if (old.name === '') return 0;
    if ([page.name, page.longName, page.title].includes(old.name) || old.longName === page.name) return 1;
    if (old.stem === page.stem) return 0.95;
    const others = [
      likeStem(page.stem),
      likeName(page.longName),
      likeName(page.title),
      likeWords(page.words),
      likenessOfCompound(old.name, page.words),
    ];
    return 0.9 * (isTypo(old, page) ? 1 : Math.max(...others));
  };
}

class Matcher {
  readonly #old: Features[];
  readonly #new: Features[];
  readonly #index: PageIndex;
  readonly #pagesInFolder: Map<string | undefined, number>;
  readonly #moves = new FolderMoves();
  /** How often each title and each text occurs, among the missing pages and among the live ones. */
  readonly #repeats: Map<string | undefined, number>[];

  constructor(missing: KnownPage[], pages: KnownPage[]) {
    const shared = new Set([missing, pages].flatMap(sharedTitleParts));
    this.#old = missing.map((page) => featuresOf(page, shared));
    this.#new = pages.map((page) => featuresOf(page, shared));
    this.#index = new PageIndex(this.#new);
    this.#pagesInFolder = counted(this.#new.map(({ folder }) => folder));
    this.#repeats = [this.#old, this.#new].map((side) =>
      counted(side.flatMap(({ title, contentHash }) => [title, contentHash])),
    );
  }

  /** The clear matches of a first round show how folders moved. A second round uses that for the other pages. */
  run(): Match[] {
    const first = this.#old.map((old) => this.#rank(old, this.#index.search(old)));
    for (const { witness } of first) if (witness) this.#moves.add(witness.old.folders, witness.page.folders);
    return first.map(({ match, shortlist }, position) => {
      if (match.confidence === 'high') return match;
      const old = this.#old[position] as Features;
      const moved = this.#moves.likelyFoldersFor(old.folders).flatMap((to) => this.#index.at(to, old.name));
      return this.#rank(old, [...new Set([...shortlist, ...moved])]).match;
    });
  }

  #rank(old: Features, positions: number[]): Ranking {
    const all = this.#evidenceFor(old, positions)
      .map((evidence, index) => ({
        evidence,
        position: positions[index] as number,
        score: scoreOf(evidence),
      }))
      .sort((a, b) => b.score - a.score);
    const shortlist = all.slice(0, SHORTLIST).map(({ position }) => position);
    const ranked = all.filter(({ score }) => score >= LEAST_SCORE);
    const [best, next] = ranked;
    if (!best) return { match: { confidence: 'none', candidates: [], reason: '' }, shortlist };
    const isAhead = best.score - (next?.score ?? 0) >= LEAD;
    const isSure = isAhead && isConvincing(best.evidence);
    return {
      match: {
        confidence: isSure ? 'high' : 'review',
        candidates: ranked.slice(0, 3).map(({ evidence }) => evidence.page.url),
        reason: reasonOf(best.evidence),
      },
      witness: isSure || (isAhead && best.evidence.name >= 0.9) ? best.evidence : undefined,
      shortlist,
    };
  }

  #isUnique(key: string | undefined): boolean {
    return Boolean(key) && this.#repeats.every((counts) => (counts.get(key) ?? 0) <= 1);
  }

  #evidenceFor(old: Features, positions: number[]): Evidence[] {
    const index = this.#index;
    const likeName = likenessToName(old, index);
    const likeTitle = likenessToRun(old.title, index);
    const likeFolder = likenessToWords(old.folderWords, index);
    return positions.map((position) => {
      const page = this.#new[position] as Features;
      return {
        old,
        page,
        name: likeName(page),
        title: likeTitle(page.title),
        folder: old.folder === page.folder ? 1 : likeFolder(page.folderWords),
        move: this.#moves.supportFor(old.folders, page.folders),
        hasSameContent: old.contentHash === page.contentHash && this.#isUnique(old.contentHash),
        hasSameTitle: old.title === page.title && this.#isUnique(old.title),
        hasLinkText: old.linkText === page.title && this.#isUnique(old.linkText),
        hasSameId: old.ids.some((id) => page.ids.includes(id) && index.count(`#${id}`) === 1),
        neighbours: old.section === page.section ? 0 : (this.#pagesInFolder.get(page.folder) ?? 0),
        children: this.#pagesInFolder.get([...page.folders, page.name].join('/')) ?? 0,
      };
    });
  }
}

/** Returns a match for each missing page. The result depends only on the two lists and their order. */
export function matchPages(missing: KnownPage[], pages: KnownPage[]): Match[] {
  return missing.length === 0 ? [] : new Matcher(missing, pages).run();
}
