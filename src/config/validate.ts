import * as z from 'zod';
import { OptionError } from '../errors.js';
import { hint, type Hint } from '../messages/hints.js';
import { unknownName } from '../messages/nearest.js';
import { childOf, loosen, unwrap } from './loosen.js';
import { optionsSchema, type Options } from './options.js';

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys and values',
  record: 'keys and values',
};

/**
 * Cuts off any value that is part of a key, since it may be a secret. YAML takes a whole line for a key if there is no
 * space after its colon.
 */
export function withoutValue(key: string): string {
  return key.replace(/([:=])(?!\/\/|\d+(?:\/|$)).+/s, '$1…');
}

// No message repeats the value, which may be a secret.
function errorOf(issue: z.core.$ZodIssue): OptionError {
  const at = (message: string): OptionError => new OptionError(issue.path, `${message}.`);
  switch (issue.code) {
    case 'unrecognized_keys': {
      const [key = ''] = issue.keys;
      if (key === 'follow_logout')
        return new OptionError(
          [key],
          "follow_unsafe has replaced this key. Remove it, or name the logout: follow_unsafe: ['/logout*'].",
        );
      const holder = unwrap(
        issue.path.reduce<z.core.$ZodType | undefined>(childOf, optionsSchema) ?? optionsSchema,
      );
      return new OptionError(
        [...issue.path, key],
        unknownName('key', withoutValue(key), holder instanceof z.ZodObject ? Object.keys(holder.shape) : []),
      );
    }
    case 'invalid_type':
      return at(`expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`);
    case 'invalid_value':
      return at(`expected one of ${issue.values.join(', ')}`);
    case 'invalid_key':
      return at(
        issue.path[0] === 'headers'
          ? 'this is not a header name'
          : (issue.issues[0]?.message ?? issue.message),
      );
    case 'too_small':
      return at(
        issue.origin === 'string'
          ? 'it is empty'
          : `expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`,
      );
    case 'too_big':
      return at(`expected at most ${issue.maximum}`);
    default:
      return at(issue.message);
  }
}

export function validateOptions(given: unknown): Options {
  const parsed = optionsSchema.safeParse(loosen(given, optionsSchema));
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // An unknown key is reported first, because a misspelt key is also the reason why another key is missing.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  throw issue ? errorOf(issue) : parsed.error;
}

/** Removes the ignores and overrides that have expired, and returns a notice for each of them. */
export function withoutExpired(options: Options): { options: Options; notices: Hint[] } {
  const today = new Date().toISOString().slice(0, 10);
  const isOver = ({ expires }: { expires?: string }): boolean => expires !== undefined && expires < today;
  const notice = (
    kind: string,
    about: string[],
    { expires: day = '', reason = '' }: { expires?: string; reason?: string },
  ): Hint => hint(reason ? 'expired_with_reason' : 'expired', { kind, about: about.join(', '), day, reason });
  return {
    options: {
      ...options,
      ignore: options.ignore.filter((entry) => !isOver(entry)),
      overrides: options.overrides.filter((entry) => !isOver(entry)),
    },
    notices: [
      ...options.ignore
        .filter(isOver)
        .map((entry) => notice('ignore', entry.url ?? entry.codes ?? [], entry)),
      ...options.overrides.filter(isOver).map((entry) => notice('override', entry.pages, entry)),
    ],
  };
}
