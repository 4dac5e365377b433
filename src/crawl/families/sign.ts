import { crc32 } from 'node:zlib';
import type { Answer } from '../../model/answer.js';
import type { Entry } from '../../model/entry.js';
import { isToken, type Anatomy } from '../../uri/anatomy.js';
import type { Sample, Samples } from './sample.js';
import { pathAndQuery } from '../../uri/resolve.js';

/** A URL that may belong to a family. */
export interface FamilyMember extends Anatomy {
  entry: Entry;
}

/** A sample that a URL falls under, and the test of whether its answer was worth the request. */
export interface Trial {
  sample: Sample;
  /** Call once, in the order in which the URLs were admitted. */
  judge: (answer: Answer) => boolean | undefined;
  /** It is requested whatever the sample says, and counts only if it was fruitful. */
  isExempt?: boolean;
  /** Call when the URL is admitted. */
  admit?: () => void;
}

/** One way of telling that a family is endless or pointless. */
export interface Sign {
  readonly samples: Samples;
  trialsOf(member: FamilyMember): Trial[];
}

export function digestOfName(name: string): number {
  return crc32(name) | 0;
}

/** A glob for the URLs of a shape that have the parameter `name`. A date in a path, and so its `*`, can span several segments. */
export function patternOf({ shape, hasQuery, variables, entry }: FamilyMember, name?: string): string {
  const date = variables.find((variable) => variable.name === '/date')?.value;
  const path = date
    ? shape.replace(/\*(?:\/\*)*/, shape.startsWith('/*') ? `${date.slice(0, 2)}**` : '**')
    : shape;
  if (name && entry.url.includes(`;${name}=`)) return `${path};${name}=*`;
  return hasQuery ? `${path}?*${name && !name.startsWith('/') ? `${encodeURIComponent(name)}*` : ''}` : path;
}

/** A glob for all that lies below the first segment of `url`. */
export function branchOf(url: string): string {
  const [, first = '', next] = /^(\/[^/?]*)(.?)/.exec(pathAndQuery(url)) ?? [];
  return (isToken(first.slice(1)) ? '/*' : first) + (next === '/' ? '/**' : next ? '?*' : '');
}
