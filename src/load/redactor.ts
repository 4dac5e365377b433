/** Shorter and plainer values, such as "staging", are ordinary words that URLs hold by chance. */
function looksSecret(value: string): boolean {
  return value.length >= 12 || (value.length >= 6 && /\d/.test(value) && /\D/.test(value));
}

/**
 * Sites echo secrets: a preview key in every link, say. Each is swapped for a label before a result leaves the
 * pipeline, and back when a stored URL is requested.
 */
export class Redactor {
  readonly #secrets: string[];

  constructor(values: string[], startOrigins: string[]) {
    const secrets = values.filter(
      (value) => looksSecret(value) && !startOrigins.some((origin) => origin.includes(value)),
    );
    this.#secrets = [...new Set(secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]))];
  }

  get isEmpty(): boolean {
    return this.#secrets.length === 0;
  }

  hide<Data>(data: Data): Data {
    const json = JSON.stringify(data, (_key, value: unknown) =>
      typeof value === 'string'
        ? this.#secrets.reduce((text, secret, index) => text.replaceAll(secret, `REDACTED-${index}-`), value)
        : value,
    );
    return JSON.parse(json) as Data;
  }

  reveal<Url extends string>(url: Url): Url {
    return url.replace(
      /REDACTED-(\d+)-/g,
      (label, index: string) => this.#secrets[Number(index)] ?? label,
    ) as Url;
  }
}
