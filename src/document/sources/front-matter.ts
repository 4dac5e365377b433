import { readFileSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { FRONT_MATTER } from '../extract/markdown/prepare.js';

/** Matches Hugo's front matter in JSON, which has no fence. */
const IN_JSON = /^()(\{\s*"[^]*?\})[ \t]*(?:\r?\n(?![ \t}])|$)/;

/** Returns a file's text, or an empty text if it cannot be read. */
export function textOf(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return '';
  }
}

/** A value from a generator's config or a page's front matter, which may have any shape. */
export class Data {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }

  /** Text that cannot be parsed gives no settings. The generator itself reports that. */
  static parse(text: string, isToml: boolean): Data {
    try {
      return new Data(isToml ? parseToml(text) : parseYaml(text, { logLevel: 'error', uniqueKeys: false }));
    } catch {
      return new Data(undefined);
    }
  }

  /** Follows keys down. Letter case does not count, as in Hugo. */
  at(...keys: string[]): Data {
    const [key, ...rest] = keys;
    if (key === undefined) return this;
    const [, found = new Data(undefined)] =
      this.entries.find(([name]) => name.toLowerCase() === key.toLowerCase()) ?? [];
    return found.at(...rest);
  }

  get entries(): [string, Data][] {
    const { value } = this;
    return typeof value === 'object' && value
      ? Object.entries(value).map(([key, item]) => [key, new Data(item)])
      : [];
  }

  /** The items of a list. A single value counts as a list of one. */
  get items(): Data[] {
    return [this.value ?? []].flat().map((item) => new Data(item));
  }

  get text(): string | undefined {
    const { value } = this;
    if (value instanceof Date) return value.toISOString();
    return typeof value === 'string' || typeof value === 'number' ? String(value) || undefined : undefined;
  }

  get texts(): string[] {
    return this.items.flatMap(({ text }) => text ?? []);
  }
}

/** The settings at the top of a page. The file is read when one is asked for, and only that one is parsed, since YAML is slow. */
export class FrontMatter {
  readonly #path: string;
  #match: RegExpExecArray | null | undefined;
  readonly #settings = new Map<string, Data>();

  constructor(path: string) {
    this.#path = path;
  }

  get exists(): boolean {
    if (this.#match === undefined) {
      const text = textOf(this.#path);
      this.#match = FRONT_MATTER.exec(text) ?? IN_JSON.exec(text);
    }
    return this.#match !== null;
  }

  at(key: string, ...keys: string[]): Data {
    if (!this.#settings.has(key)) this.#settings.set(key, this.#parse(key));
    return (this.#settings.get(key) as Data).at(key, ...keys);
  }

  #parse(key: string): Data {
    const [, fence, text = ''] = (this.exists && this.#match) || [];
    if (!text.toLowerCase().includes(key)) return new Data(undefined);
    if (fence !== '---') return Data.parse(text, fence === '+++');
    // A setting goes on until the next line that is neither indented, nor an item or the end of a list.
    const lines = new RegExp(String.raw`^["']?${key}["']?\s*:.*(?:\r?\n(?:[ \t#\]}-].*)?$)*`, 'im').exec(
      text,
    );
    return lines ? Data.parse(lines[0], false) : new Data(undefined);
  }
}
