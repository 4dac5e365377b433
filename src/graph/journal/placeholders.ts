import { addTo } from '../../maps.js';
import { withLabels } from '../../secrets/passwords.js';
import type { Secrets } from '../../secrets/secrets.js';
import { detached } from '../../strings.js';

/** Neither JSON nor a resolved URL can hold this control character. */
const MARK = '\x01';
/** A placeholder is recognised on a page by this many characters before it. */
const CONTEXT = 24;

/** Groups the placeholders of a text by the characters before each. */
function byContext(text: string): Map<string, string[]> {
  const pieces = text.split(MARK);
  const groups = new Map<string, string[]>();
  for (let index = 1; index < pieces.length; index += 2)
    addTo(groups, pieces[index - 1]?.slice(-CONTEXT) ?? '', pieces[index] ?? '');
  return groups;
}

/**
 * Replaces the secrets in the journal with placeholders. A placeholder is a serial number, so the file reveals nothing
 * about the secret. A continued crawl learns what a placeholder stands for by requesting a page that held it.
 */
export class Placeholders {
  readonly #secrets: Secrets;
  readonly #run: number;
  readonly #ofText = new Map<string, string>();
  readonly #textOf = new Map<string, string>();

  /** `run` keeps this run's numbers apart from those of earlier runs. */
  constructor(secrets: Secrets, run: number) {
    this.#secrets = secrets;
    this.#run = run;
  }

  hide(text: string): string {
    const hidden = this.#secrets.hiddenIn(text).map(({ start, end }) => {
      const secret = text.slice(start, end);
      const name = this.#ofText.get(secret) ?? this.#pair(`${this.#run}.${this.#textOf.size}`, secret);
      return { start, end, label: MARK + name + MARK };
    });
    return withLabels(text, hidden);
  }

  /** Puts the secrets back. Returns undefined if the text has a placeholder whose secret is not known yet. */
  restore(text: string): string | undefined {
    const pieces = text
      .split(MARK)
      .map((piece, index) => (index % 2 === 0 ? piece : this.#textOf.get(piece)));
    return pieces.includes(undefined) ? undefined : pieces.join('');
  }

  /** Learns the secrets behind placeholders, by comparing what an earlier run saved of a page with the page now. */
  learn(saved: string, fresh: string): void {
    const now = byContext(this.hide(fresh));
    for (const [context, names] of byContext(saved)) {
      const counterparts = now.get(context);
      if (counterparts?.length !== names.length) continue;
      for (const [index, name] of names.entries()) {
        const secret = this.#textOf.get(counterparts[index] ?? '');
        if (secret !== undefined && !this.#textOf.has(name)) this.#pair(name, secret);
      }
    }
  }

  #pair(name: string, secret: string): string {
    // The secret is copied, since a slice would keep the whole page in memory.
    const text = detached(secret);
    this.#ofText.set(text, name);
    this.#textOf.set(name, text);
    return name;
  }
}
