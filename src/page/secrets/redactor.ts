import type { SessionCookie } from '../../model/task.js';
import { indexAfter, maskPasswords, PASSWORDS, type Hidden, type Mask } from '../../uri/mask.js';
import { parseAsBrowser, requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import { PlainText } from './plain-text.js';
import { looksSecret, Secret } from './secret.js';
import { spell, spellingOf } from './spelling.js';

const LABEL = /REDACTED-(\w+)(?:\.(\w+))?-/g;
/** A cookie may hold nothing but the address of a page. */
const ADDRESS = /^(?:https?:)?\/[\w./:-]*$/;

/** Whether a text that went through a redactor held a secret or a password. */
export function showsMask(text: string): boolean {
  return text.search(LABEL) >= 0 || /(?::|%3A)\*{3}(?:@|%40)/i.test(text);
}

function patternOf(secrets: Secret[]): RegExp {
  const seeds = secrets.flatMap((secret) => [...secret.seeds]);
  return new RegExp(seeds.map((seed) => seed.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'), 'g');
}

/**
 * Sites echo secrets: a preview key in every link, say. Each is swapped for a label in all text that is kept of a
 * page, and back when a stored URL is requested.
 */
export class Redactor implements Mask {
  /** By label. The numbers are those of stored URLs, so their order is fixed. */
  readonly #values: Map<string, string>;
  readonly #secrets: Secret[];
  readonly #origins: string[];
  readonly #seeds: RegExp;
  #last: { key: string; redactor: Redactor } | undefined;

  private constructor(values: Map<string, string>, secrets: Secret[], origins: string[]) {
    this.#values = values;
    this.#secrets = secrets;
    this.#origins = origins;
    this.#seeds = patternOf(secrets);
  }

  /** A password counts as a secret already if it is more than a word. Whatever is part of `origins` is none. */
  static of(given: string[], passwords: string[], origins: string[]): Redactor {
    const phrases = passwords.filter((password) => password.length >= 6 && /[^\w.-]/.test(password));
    const values = [...given.filter(looksSecret), ...phrases].filter(
      (value) => !origins.some((origin) => origin.includes(value)),
    );
    const spellings = [...new Set(values.flatMap((value) => [value, encodeURIComponent(value)]))];
    const secrets = [...new Set(values)]
      .filter(
        (value) =>
          passwords.includes(value) ||
          /[A-Z]/.test(value.replace(/%../g, '')) ||
          !ADDRESS.test(new PlainText(value).text),
      )
      .map((value) => new Secret(String(spellings.indexOf(value)), value));
    return new Redactor(
      new Map(spellings.map((value, index) => [String(index), value])),
      secrets,
      origins.map((origin) => new PlainText(`${origin}/`).text),
    );
  }

  /** Also hides these cookies. The last value of a name is the one that its label stands for. */
  with(sessions: SessionCookie[]): Redactor {
    if (sessions.length === 0) return this;
    const key = JSON.stringify(sessions);
    if (this.#last?.key === key) return this.#last.redactor;
    const secrets = [...this.#secrets, ...sessions.map(([name, value]) => new Secret(name, value))];
    const redactor = new Redactor(new Map([...this.#values, ...sessions]), secrets, this.#origins);
    return (this.#last = { key, redactor }).redactor;
  }

  readonly text = (text: string): string =>
    maskPasswords(this.#secrets.length === 0 ? text : this.#labelled(text));

  readonly indexIn = (text: string, index: number): number =>
    PASSWORDS.indexIn(this.#labelled(text), indexAfter(this.#hiddenIn(text), index));

  reveal(url: ResolvedUrl): ResolvedUrl {
    const revealed = url.replace(LABEL, (label, name: string, spelling?: string) => {
      const value = this.#values.get(name);
      return value === undefined ? label : spelling ? spell(value, spelling) : value;
    });
    const parsed = revealed === url ? undefined : parseAsBrowser(revealed);
    return parsed ? requestUrl(parsed) : url;
  }

  #labelled(text: string): string {
    let labelled = '';
    let from = 0;
    for (const { start, end, label } of this.#hiddenIn(text)) {
      labelled += text.slice(from, start) + label;
      from = end;
    }
    return labelled + text.slice(from);
  }

  #hiddenIn(text: string): Hidden[] {
    if (this.#secrets.length === 0) return [];
    const hidden = this.#echoesIn(text, new PlainText(text));
    if (!/[%&\\]/.test(text)) return hidden;
    // A stray `%` before a secret makes an escape of its first characters.
    const undecoded = this.#echoesIn(text, new PlainText(text, 0));
    let end = 0;
    return [...hidden, ...undecoded]
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .flatMap((echo) =>
        echo.end <= end ? [] : [{ ...echo, start: Math.max(echo.start, end), end: (end = echo.end) }],
      );
  }

  #echoesIn(text: string, plain: PlainText): Hidden[] {
    const hidden: Hidden[] = [];
    const seeds = this.#seeds;
    seeds.lastIndex = 0;
    for (let seed; (seed = seeds.exec(plain.text));) {
      const { index } = seed;
      const [best] = this.#secrets
        .flatMap((secret) => ({ secret, echo: secret.echoAt(plain.text, index) }))
        .sort((a, b) => (b.echo?.end ?? 0) - (a.echo?.end ?? 0));
      const echo = best?.echo;
      seeds.lastIndex = echo?.end ?? index + 1;
      if (!echo || this.#origins.some((origin) => origin.includes(plain.text.slice(echo.start, echo.end))))
        continue;
      const [start, end] = plain.spanOf(echo.start, echo.end);
      hidden.push({ start, end, label: this.#labelOf(best.secret, echo.part, text.slice(start, end)) });
    }
    return hidden;
  }

  #labelOf({ name, value }: Secret, part: [number, number], written: string): string {
    const own = written === value ? name : [...this.#values].find(([, known]) => known === written)?.[0];
    return `REDACTED-${own ?? `${name}.${spellingOf(value, part, written)}`}-`;
  }
}
