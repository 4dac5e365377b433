import * as z from 'zod';

type Schema = z.core.$ZodType;

export function unwrap(schema: Schema): Schema {
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return isWrapper ? unwrap(schema.unwrap()) : schema;
}

/** Returns the schema of the value at `key` in a value of `schema`. */
export function childOf(schema: Schema | undefined, key: PropertyKey): Schema | undefined {
  const parent = schema && unwrap(schema);
  if (parent instanceof z.ZodArray) return parent.element;
  if (parent instanceof z.ZodRecord) return parent.valueType;
  if (!(parent instanceof z.ZodObject)) return parent instanceof z.ZodUnknown ? parent : undefined;
  return Object.hasOwn(parent.shape, key) ? (parent.shape[String(key)] as Schema) : undefined;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/**
 * Converts any unambiguous spelling of a date to ISO form. Returns undefined for an ambiguous one, such as
 * `01/02/2030`.
 */
function isoDate(text: string): string | undefined {
  const named = MONTHS.findIndex((month) => text.includes(month)) + 1;
  const numbers = (text.match(/\d+/g) ?? []).slice(0, named > 0 ? 2 : 3).map(Number);
  const year = numbers.find((value) => value > 999);
  const [a = 0, b = named] = numbers.filter((value) => value <= 999);
  const isDayFirst = named > 0 || (numbers[0] !== year && (a > 12 || text.includes('.')));
  if (!year || (!isDayFirst && numbers[0] !== year && b <= 12 && a !== b)) return undefined;
  return [year, ...(isDayFirst ? [b, a] : [a, b])].map((value) => String(value).padStart(2, '0')).join('-');
}

function loosenText(text: string, schema: Schema): unknown {
  const isAnything = schema instanceof z.ZodUnknown;
  const word = text.trim().toLowerCase();
  if ((isAnything || schema instanceof z.ZodNumber) && /^-?(?:\d+(?:_\d{3})*(?:\.\d+)?|\.\d+)$/.test(word))
    return Number(word.replaceAll('_', ''));
  if (schema instanceof z.ZodBoolean && /^(?:true|false|yes|no|on|off)$/.test(word))
    return /^(?:true|yes|on)$/.test(word);
  if (isAnything && /^(?:true|false)$/.test(word)) return word === 'true';
  if (schema instanceof z.ZodEnum) return word === 'false' ? 'off' : word;
  if (schema instanceof z.ZodISODate) return isoDate(word) ?? text;
  return text;
}

/**
 * Reads a value as people type it: flags and YAML both arrive as text, and the schema says what that text means.
 * One item stands for a list of one, and a key with nothing after it is not set.
 */
export function loosen(value: unknown, wrapped: Schema | undefined): unknown {
  if (!wrapped) return value;
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodArray && !Array.isArray(value)) return loosen([value], schema);
  if (typeof value === 'string') return loosenText(value, schema);
  if (Array.isArray(value)) return value.map((item, index) => loosen(item, childOf(schema, index)));
  if (typeof value !== 'object' || value === null) return value;
  const isUnset = (key: string, item: unknown): boolean =>
    schema instanceof z.ZodObject &&
    childOf(schema, key) !== undefined &&
    [undefined, null, '', '~', 'null'].includes(item as string);
  const entries = Object.entries(value).filter(([key, item]) => !isUnset(key, item));
  return Object.fromEntries(entries.map(([key, item]) => [key, loosen(item, childOf(schema, key))]));
}
