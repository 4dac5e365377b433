// Reads literal settings from a config that is written in JavaScript. The config is never run, since it may come from
// anyone's pull request.
import { MarkupScanner } from '../../extract/markdown/jsx.js';
import { UnknownRoutes } from './generator.js';

const STRING_OR_COMMENT = /(["'`])(?:\\.|(?!\1)[^\\\n])*\1|\/\/.*|\/\*[^]*?\*\//g;
const CONSTANT = /\bconst (\w+)(?:: [^=\n]+)? = (?:(["'][^"'\n]*["'])(?=;|\s*\n)|(?=\{))/g;
/** Matches a name that is a whole value, or a shorthand property. */
const VALUE = /([:,{]\s*)(\w+)(?=(\s*(?:,?\s*\]|[,}])))/g;
const KEY = String.raw`(?<![\w$.-])["']?`;

/** The text of an object literal, or of a whole config. */
export class ScriptObject {
  readonly text: string;

  constructor(text: string) {
    this.text = text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('/') ? '' : found));
  }

  /** Returns the object that directly follows each match of `before`. */
  objectsAfter(before: RegExp): ScriptObject[] {
    const scanner = new MarkupScanner(this.text);
    return Array.from(
      this.text.matchAll(new RegExp(String.raw`(?:${before.source})[\s(]*(?=\{)`, 'g')),
      (match) => {
        const start = match.index + match[0].length;
        return new ScriptObject(this.text.slice(start + 1, (scanner.endOfExpression(start) ?? start) - 1));
      },
    );
  }

  /** Returns the first object that is the value of `key`, at any depth. It is empty if there is none. */
  object(key: string): ScriptObject {
    return this.objectsAfter(new RegExp(`${KEY}${escaped(key)}["']?\\s*:`))[0] ?? new ScriptObject('');
  }

  /** Returns the source of the value of one of this object's own keys. */
  source(key: string): string | undefined {
    let own = this.text;
    for (let before; own !== before;) [before, own] = [own, own.replace(/\{[^{}]*\}/g, '…')];
    const match = new RegExp(`${KEY}${escaped(key)}["']?\\s*(?::\\s*([^,\\n]*)|(?=[,(]|$))`).exec(own);
    return match ? (match[1] ?? key).trim() : undefined;
  }

  /** Returns a setting if it is a literal string. */
  literal(key: string): string | undefined {
    return /^(["'`])([^"'`…]*)\1$/.exec(this.source(key) ?? '')?.[2];
  }

  /** Returns a setting that the routes depend on. Throws if it is computed. */
  setting(key: string): string | undefined {
    if (this.source(key) !== undefined && this.literal(key) === undefined) throw new UnknownRoutes();
    return this.literal(key);
  }

  /** The keys in quotes, each with its value if that is a string. */
  get pairs(): [key: string, value: string | undefined][] {
    const pairs = this.text.matchAll(/(["'])([^"'\n]+)\1\s*:\s*(?:(["'])([^"'\n]*)\3)?/g);
    return Array.from(pairs, ([, , key = '', , value]) => [key, value]);
  }

  /** Returns the strings that `key` has at any depth, alone or in a list. */
  allStrings(key: string): string[] {
    const values = this.text.matchAll(
      new RegExp(`${KEY}${key}["']?\\s*:\\s*(\\[[^\\]]*|["'][^"']*["'])`, 'g'),
    );
    return [...values].flatMap(([, value = '']) =>
      Array.from(value.matchAll(/["']([^"']+)["']/g), ([, text = '']) => text),
    );
  }
}

function escaped(text: string): string {
  return text.replace(/\W/g, '\\$&');
}

/** Returns a whole config, in which each constant that is a string or an object stands wherever it is used as a value. */
export function scriptOf(config: string): ScriptObject {
  const { text } = new ScriptObject(config);
  const scanner = new MarkupScanner(text);
  const constants = new Map<string, string>();
  for (const { 0: start, 1: name = '', 2: string, index } of text.matchAll(CONSTANT)) {
    const from = index + start.length;
    constants.set(name, string ?? text.slice(from, scanner.endOfExpression(from) ?? from));
  }
  const inlined = (source: string): string =>
    source.replace(VALUE, (all, before: string, name: string, after: string) => {
      const value = constants.get(name);
      const isShorthand = !before.startsWith(':') && !after.endsWith(']');
      return value ? `${before}${isShorthand ? `${name}: ` : ''}${value}` : all;
    });
  return new ScriptObject(inlined(inlined(text)));
}

/** Returns the object that a config exports. */
export function exportedBy(script: ScriptObject): ScriptObject {
  const [object] = script.objectsAfter(
    /\bdefineConfig\w*(?:<\w+>)?|export default(?: \w+)?|module\.exports =|const config\b[^=\n]*=/,
  );
  return object ?? script;
}
