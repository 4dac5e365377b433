import { detached } from '../strings.js';
import { decodeLeniently } from '../uri/percent.js';
import { KnownSecrets, looksSecret, type Secret } from './known-secrets.js';
import { passwordsIn, withLabels, type Hidden } from './passwords.js';
import { PlainText } from './plain-text.js';
import type { SessionCookie } from './session-cookies.js';
import { siteKeysIn } from './site-keys.js';

/** Some sites replace a cookie on every request. Of the values that no page has shown, only the last few are kept. */
const VALUES_PER_COOKIE = 10;
/**
 * A site may sign each of its links. Once this many secrets are known, a new key is not remembered, so it is masked
 * only where it follows its parameter's name.
 */
const MOST_KNOWN = 50_000;
/** A URL up to its query, or a path from the root. */
const ADDRESS = /(?:https?:\/\/|(?<![\w/+])\/)[^\s"'&|,;?#]+/g;

export interface GivenSecrets {
  values: string[];
  /** The values that a person chose, which may be short. */
  passwords: string[];
  /** The origins of the site. No part of them is a secret. */
  origins: string[];
  /** Whether to mask the keys in the site's links. In a crawl with credentials, they may open private pages. */
  hidesSiteKeys: boolean;
}

const NOTHING: GivenSecrets = { values: [], passwords: [], origins: [], hidesSiteKeys: false };

/** A stray `%` before a secret makes an escape of its first characters, so a text is also searched undecoded. */
function readingsOf(text: string): PlainText[] {
  return /[%&\\]/.test(text) ? [new PlainText(text), new PlainText(text, 0)] : [new PlainText(text)];
}

/** Sorts the spans, and shortens each one that overlaps an earlier one. */
function withoutOverlaps(spans: Hidden[]): Hidden[] {
  let end = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .flatMap((span) =>
      span.end <= end ? [] : [{ ...span, start: Math.max(span.start, end), end: (end = span.end) }],
    );
}

/**
 * Knows what no output of a run may show: the user's credentials, the site's session cookies and keys, and passwords in URLs.
 * A run works with the real text, and masks it where it leaves the process.
 */
export class Secrets {
  readonly #known = new KnownSecrets();
  readonly #sessions = new Map<string, Secret[]>();
  readonly #origins: string[];
  readonly #hidesSiteKeys: boolean;

  constructor({ values, passwords, origins, hidesSiteKeys }: GivenSecrets = NOTHING) {
    this.#origins = origins.map((origin) => new PlainText(`${origin}/`).text);
    this.#hidesSiteKeys = hidesSiteKeys;
    const phrases = passwords.filter((password) => password.length >= 6 && /[^\w.-]/.test(password));
    for (const value of [...values.filter(looksSecret), ...phrases])
      this.#known.add({ name: String(this.#known.size), value });
  }

  addSessions(cookies: SessionCookie[]): void {
    for (const [name, value] of cookies) {
      const secret: Secret = { name, value };
      if (!this.#known.add(secret)) continue;
      const recent = [...(this.#sessions.get(name) ?? []), secret];
      const oldest = recent.length > VALUES_PER_COOKIE ? recent.shift() : undefined;
      this.#sessions.set(name, recent);
      if (oldest && !oldest.isEchoed) this.#known.remove(oldest);
    }
  }

  /**
   * Stops masking the URLs and site paths inside secrets, because a cookie may store an address, which is not secret.
   * The rest of such a value stays secret.
   */
  releaseAddresses(isPathOfSite: (path: string) => boolean): void {
    for (const secret of this.#known.all()) {
      const rest = decodeLeniently(secret.value).replace(ADDRESS, (address) =>
        !address.startsWith('/') || isPathOfSite(address) ? '\n' : address,
      );
      if (!rest.includes('\n')) continue;
      this.#known.remove(secret);
      for (const value of rest.split('\n').filter(looksSecret)) this.#known.add({ name: secret.name, value });
    }
  }

  /** Whether `url` holds a credential or a session of this run, and so must not be sent to another site. */
  areIn(url: string): boolean {
    return readingsOf(url).some((plain) =>
      [...this.#echoesIn(plain)].some(({ secret }) => !secret.isSiteKey),
    );
  }

  /** Returns the spans of `text` to hide, in order. */
  hiddenIn(text: string): Hidden[] {
    const spans = [...passwordsIn(text), ...this.#spansIn(text)];
    return spans.length > 1 ? withoutOverlaps(spans) : spans;
  }

  readonly mask = (text: string): string => withLabels(text, this.hiddenIn(text));

  #spansIn(text: string): Hidden[] {
    if (this.#known.size === 0 && !this.#hidesSiteKeys) return [];
    const readings = readingsOf(text);
    const keys = this.#hidesSiteKeys ? readings.flatMap((plain) => [...siteKeysIn(text, plain)]) : [];
    // A key is remembered, since a finding or a page may also quote it without its parameter.
    for (const { start, end, label } of this.#known.size < MOST_KNOWN ? keys : []) {
      const value = text.slice(start, end);
      if (/^[\w-]{12,}$/.test(value))
        this.#known.add({ name: label.split('-')[1] ?? '', value: detached(value), isSiteKey: true });
    }
    return [...readings.flatMap((plain) => [...this.#echoesIn(plain)]), ...keys];
  }

  *#echoesIn(plain: PlainText): Generator<Hidden & { secret: Secret }> {
    for (const { start: first, end: last, secret } of this.#known.echoesIn(plain)) {
      const echo = plain.text.slice(first, last);
      if (this.#origins.some((origin) => origin.includes(echo))) continue;
      secret.isEchoed = true;
      // A leading slash is not hidden, because the label would then look like a part of the host name before it.
      const [start, end] = plain.spanOf(echo.startsWith('/') ? first + 1 : first, last);
      yield { start, end, label: `REDACTED-${secret.name}-`, secret };
    }
  }
}
