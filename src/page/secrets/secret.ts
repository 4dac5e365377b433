import { addTo } from '../../model/add-to.js';
import { PlainText } from './plain-text.js';

/** A site may cut a secret, or echo one part of it. From this length on, a part is hidden too. */
const SHORTEST_PART = 12;
const SEED = 6;

/** Shorter and plainer values, such as "staging", are ordinary words that URLs hold by chance. */
export function looksSecret(value: string): boolean {
  return value.length >= 12 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

/** A stretch of a plain text that is the same as a stretch of a secret. */
export interface Echo {
  start: number;
  end: number;
  /** In the secret's value. */
  part: [number, number];
}

/** One value that no output may show. */
export class Secret {
  readonly name: string;
  readonly value: string;
  readonly #plain: PlainText;
  readonly #seeds = new Map<string, number[]>();
  readonly #seedLength: number;
  /** A cookie that remembers where its visitor came from shares long parts with many links. */
  readonly #holdsUrl: boolean;

  constructor(name: string, value: string) {
    this.name = name;
    this.value = value;
    this.#plain = new PlainText(value);
    const { text } = this.#plain;
    this.#holdsUrl = /https?:\//.test(text);
    this.#seedLength = Math.min(SEED, text.length);
    for (let index = 0; index + this.#seedLength <= text.length; index++) {
      const seed = text.slice(index, index + this.#seedLength);
      addTo(this.#seeds, seed, index);
    }
  }

  /** Any echo starts with one of these. */
  get seeds(): Iterable<string> {
    return this.#seeds.keys();
  }

  /** The longest echo that starts at `start` of `text`, if it is long enough to matter. */
  echoAt(text: string, start: number): Echo | undefined {
    const own = this.#plain.text;
    let [from, length] = [0, 0];
    for (const index of this.#seeds.get(text.slice(start, start + this.#seedLength)) ?? []) {
      let same = this.#seedLength;
      while (index + same < own.length && own[index + same] === text[start + same]) same++;
      if (same > length) [from, length] = [index, same];
    }
    if (length === 0) return undefined;
    const part = this.#plain.spanOf(from, from + length);
    const matters = length === own.length || (!this.#holdsUrl && part[1] - part[0] >= SHORTEST_PART);
    return matters ? { start, end: start + length, part } : undefined;
  }
}
