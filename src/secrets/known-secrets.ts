import { addTo } from '../maps.js';
import { PlainText } from './plain-text.js';

/** A site may cut a secret short, or echo one part of it, so a part of this length is hidden too. */
const SHORTEST_PART = 12;
/** Secrets are indexed in blocks of half that length, since every such part holds one whole block. */
const BLOCK = SHORTEST_PART / 2;
/** A title or a link's text ends with this character where it was shortened. */
const ELLIPSIS = '…';

/** Shorter and plainer values, such as "staging", are ordinary words that URLs hold by chance. */
export function looksSecret(value: string): boolean {
  return value.length >= 12 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

export interface Secret {
  /** The name that its label shows. */
  name: string;
  value: string;
  /** Whether the secret has been found in the site's text. */
  isEchoed?: boolean;
  /** Whether the site wrote the secret into a link. Such a key may belong to the external site that the link leads to. */
  isSiteKey?: boolean;
}

/** A stretch of a plain text that repeats a secret, or a part of one. */
export interface Echo {
  start: number;
  end: number;
  secret: Secret;
}

interface Block {
  secret: Secret;
  plain: PlainText;
  index: number;
}

function* blocksOf({ text }: PlainText): Generator<[block: string, index: number]> {
  for (let index = 0; index + BLOCK <= text.length; index += BLOCK)
    yield [text.slice(index, index + BLOCK), index];
}

/** Extends the match of one block, found at `at`, in both directions. Returns it if it is long enough to hide. */
function echoAround(text: string, at: number, { secret, plain, index }: Block): Echo | undefined {
  const own = plain.text;
  const shift = at - index;
  let [from, to] = [index, index + BLOCK];
  while (from > 0 && own[from - 1] === text[from - 1 + shift]) from--;
  while (to < own.length && own[to] === text[to + shift]) to++;
  const [first, last] = plain.spanOf(from, to);
  const isWhole = from === 0 && (to === own.length || text[to + shift] === ELLIPSIS);
  return isWhole || last - first >= SHORTEST_PART
    ? { start: from + shift, end: to + shift, secret }
    : undefined;
}

/** An index of secret values. The time that a search takes does not grow with their number. */
export class KnownSecrets {
  readonly #blocks = new Map<string, Block[]>();
  readonly #byValue = new Map<string, Secret>();

  get size(): number {
    return this.#byValue.size;
  }

  all(): Secret[] {
    return [...this.#byValue.values()];
  }

  /** Returns false if the value is known already. */
  add(secret: Secret): boolean {
    if (this.#byValue.has(secret.value)) return false;
    this.#byValue.set(secret.value, secret);
    const plain = new PlainText(secret.value);
    for (const [block, index] of blocksOf(plain)) addTo(this.#blocks, block, { secret, plain, index });
    return true;
  }

  remove(secret: Secret): void {
    this.#byValue.delete(secret.value);
    for (const [block] of blocksOf(new PlainText(secret.value))) {
      const others = this.#blocks.get(block)?.filter((known) => known.secret !== secret) ?? [];
      if (others.length > 0) this.#blocks.set(block, others);
      else this.#blocks.delete(block);
    }
  }

  *echoesIn({ text }: PlainText): Generator<Echo> {
    for (let at = 0; this.size > 0 && at + BLOCK <= text.length; at++) {
      let end = 0;
      for (const block of this.#blocks.get(text.slice(at, at + BLOCK)) ?? []) {
        const echo = echoAround(text, at, block);
        if (echo) yield echo;
        end = Math.max(end, echo?.end ?? 0);
      }
      at = Math.max(at, end - BLOCK);
    }
  }
}
