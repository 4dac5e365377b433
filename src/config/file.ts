import { dirname, isAbsolute, join } from 'node:path';
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { messageOf, UserError } from '../errors.js';
import { readTextFile } from './text-file.js';

/** Keys that name files. They are relative to the config file, so a run from another folder finds them. */
const PATH_KEYS = [
  'reports',
  'plugins',
  'pages',
  'state',
  'cookie_file',
  'ca_file',
  'baseline',
  'traffic',
  'output',
  'external_cache',
  'locate_in',
  'to',
];

export interface ConfigFile {
  values: Record<string, unknown>;
  /** Returns `file:line` for the key at `path`, or for its nearest ancestor that the file has. */
  locate(path: PropertyKey[]): string;
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const holder: unknown = document.getIn(path.slice(0, -1), true);
  const node = isMap(holder)
    ? holder.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  // A list of one item may be written without its dash. The path then has an index 0 that the YAML does not have.
  const shorter = path.findLastIndex((key) => key === 0);
  return isNode(node) && node.range
    ? node.range[0]
    : offsetOf(document, shorter < 0 ? path.slice(0, -1) : path.toSpliced(shorter, 1));
}

function substituteVariables(document: Document, at: (offset: number) => string): void {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value !== 'string') return;
      node.value = node.value.replace(
        /\$(\$?)\{(\w+)(?::-([^}]*))?\}/g,
        (whole, escaped: string, name: string, fallback?: string) => {
          // An empty variable counts as unset, because a CI service passes a missing secret as an empty variable.
          const value = escaped ? whole.slice(1) : process.env[name] || fallback;
          if (value !== undefined) return value;
          throw new UserError(
            `${at(node.range?.[0] ?? 0)}: the environment variable ${name} is empty or not set.`,
          );
        },
      );
    },
  });
}

/** YAML reads an unquoted `*`, `&` or `!` as syntax. The message leaves the value out, since it may be a password. */
function refuseUnquotedMarks(document: Document, at: (offset: number) => string): void {
  visit(document, {
    Node(_key, node) {
      const isMisread = isAlias(node)
        ? !node.resolve(document)
        : isScalar(node) && node.source === '' && (node.anchor ?? node.tag) !== undefined;
      if (isMisread)
        throw new UserError(
          `${at(node.range?.[0] ?? 0)}: put quotes around a value that starts with *, & or !.`,
        );
    },
  });
}

function besideConfig(file: string, key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => besideConfig(file, key, item));
  if (typeof value !== 'string' || ['', '~', 'null'].includes(value) || isAbsolute(value)) return value;
  return key === 'plugins' && !/^\.|\.[cm]?[jt]s$/.test(value) ? value : join(dirname(file), value);
}

/**
 * Reads the YAML, and replaces `${NAME}` from the environment. The keys in `unneeded` are dropped first, so they may
 * name unset variables.
 */
export function readConfigFile(file: string, unneeded: string[] = []): ConfigFile {
  const lineCounter = new LineCounter();
  // Every scalar stays text until the schema says what it is: a header value of 007 is not the number 7.
  const text = readTextFile(file, 'config file').replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { lineCounter, schema: 'failsafe', prettyErrors: false, merge: true });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error)
    throw new UserError(
      `${at(error.pos[0])}: this is not valid YAML. ${error.message.replace(/: .*/s, '')}.`,
    );
  if (isMap(document.contents)) for (const key of unneeded) document.delete(key);
  refuseUnquotedMarks(document, at);
  substituteVariables(document, at);

  let values: unknown;
  try {
    values = document.toJS() || {};
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}.`);
  }
  if (typeof values !== 'object' || values === null || Array.isArray(values)) {
    throw new UserError(
      `${at(0)}: expected keys and values, such as "max_pages: 500". "hreflint init" writes an example.`,
    );
  }
  const entries = Object.entries(values).map(([key, value]): [string, unknown] => [
    key,
    PATH_KEYS.includes(key) ? besideConfig(file, key, value) : value,
  ]);
  return { values: Object.fromEntries(entries), locate: (path) => at(offsetOf(document, path)) };
}
