// Measures how alike two names are, from 0 to 1. What is rare among the site's pages counts for more.
import { initialsOf, triplesIn, type PageIndex } from './page-index.js';

/** A shorter run of letters is found inside other words by chance. */
const SHORTEST_PART = 4;

/** Returns a function that compares a run of letters with `run`. Only an equal one gets 1. */
export function likenessToRun(run: string, index: PageIndex): (other: string) => number {
  const own = new Set(triplesIn(run));
  const squareOf = (triple: number): number => index.rarityOfTriple(triple) ** 2;
  const length = [...own].reduce((sum, triple) => sum + squareOf(triple), 0);
  return (other) => {
    if (run === '' || other === '') return 0;
    if (other === run) return 1;
    let [shared, otherLength] = [0, 0];
    for (const triple of triplesIn(other)) {
      const square = squareOf(triple);
      otherLength += square;
      if (own.has(triple)) shared += square;
    }
    // A name often gains or loses letters at one end, as `install` does in `installation` or `howtoinstall`.
    const [short, long] = run.length < other.length ? [run, other] : [other, run];
    const isPart = short.length >= SHORTEST_PART && (long.startsWith(short) || long.endsWith(short));
    const asPart = isPart ? (short === run ? 0.45 : 0.2) + (0.45 * short.length) / long.length : 0;
    return Math.min(0.9, Math.max(asPart, shared / Math.sqrt(length * otherLength)));
  };
}

/** Returns a function that gives the share of `words` that another list has. Extra words in that list lower it a little. */
export function likenessToWords(words: string[], index: PageIndex): (other: string[]) => number {
  const weightOf = (own: string[]): number => own.reduce((sum, word) => sum + index.rarityOf(`/${word}`), 0);
  const whole = weightOf(words);
  return (other) => {
    const shared = weightOf(words.filter((word) => other.includes(word)));
    return shared && 0.95 * (shared / whole) * Math.min(1, shared / weightOf(other)) ** 0.1;
  };
}

/** Compares a name that runs words together, such as `pricelist`, or that is their initials, such as `faq`. */
export function likenessOfCompound(name: string, words: string[]): number {
  if (name.length >= 3 && initialsOf(words) === name) return 0.9;
  const rest = words.reduce((left, word) => (word.length >= 3 ? left.replace(word, '') : left), name);
  return rest === '' && !words.includes(name) ? 0.95 : 0;
}
