import { createReadStream } from 'node:fs';
import { JSONParser } from '@streamparser/json';
import { DecodeStream } from 'encoding-sniffer';
import type * as z from 'zod';
import { codeOf, messageOf, UserError } from '../errors.js';

export interface JsonMember {
  /** The top-level key. */
  name: string;
  value: unknown;
  /** The value is one item of the list under that key. */
  isItem: boolean;
}

/**
 * Streams a JSON object that may be too long for one string. Yields the values of `keys` whole, and the values of
 * `lists` item by item.
 */
export async function* membersOf(file: string, keys: string[], lists: string[]): AsyncGenerator<JsonMember> {
  const members: JsonMember[] = [];
  const parser = new JSONParser({
    paths: [...keys.map((key) => `$.${key}`), ...lists.map((list) => `$.${list}.*`)],
    keepStack: false,
  });
  parser.onValue = ({ value, key, stack }) =>
    void members.push({ name: String(stack[1]?.key ?? key), value, isItem: stack.length > 1 });
  const bytes = createReadStream(file);
  const text = bytes.pipe(new DecodeStream({ defaultEncoding: 'UTF-8', maxBytes: 3 }));
  bytes.on('error', (error) => text.destroy(error));
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      parser.write(chunk);
      yield* members.splice(0);
    }
    if (!parser.isEnded) parser.end();
  } catch (error) {
    throw new UserError(
      codeOf(error)
        ? messageOf(error)
        : 'it is not valid JSON, so it is cut short, has merge conflict markers, or is another kind of file',
    );
  } finally {
    bytes.destroy();
  }
}

/** Validates `value` and returns it unchanged, so that keys added by a later hreflint to the same format are kept. */
export function checked<Data>(schema: z.ZodType<Data>, value: unknown, name: string): Data {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new UserError(
      `it is damaged: ${[name, ...issue.path].filter(Boolean).join('.')} is missing or wrong`,
    );
  return value as Data;
}

export function assertNotNewer(version: unknown, supported: number): void {
  if (typeof version === 'number' && version > supported) {
    throw new UserError(
      `it has format ${version}, from a newer hreflint; this one reads up to ${supported}. Upgrade hreflint`,
    );
  }
}
