import type { DestinationProblem } from '../model/problem.js';
import type { Unsuitability } from '../model/signals.js';
import type { Destination } from '../model/target.js';
import { review } from './rule.js';

/** Completes “it …”. */
export function describeUnsuitability({ cause, next = '' }: Unsuitability): string {
  return {
    redirect: `redirects to ${next}`,
    noindex: 'is noindex',
    canonical: `names ${next} as its canonical`,
    blocked: 'is blocked for Googlebot by robots.txt',
  }[cause];
}

/** What is wrong with naming `destination` to search engines, as the values `cause` and `fault`. A dead end is another rule's. */
export function unsuitableAs<Code extends string>(
  code: Code,
  { unsuitable, isNamedOverHttp, document, missing, endless, isLikeMissing }: Destination,
): DestinationProblem<Code> | undefined {
  if (missing || endless || isLikeMissing) return undefined;
  if (unsuitable) {
    const { cause, preferred } = unsuitable;
    return {
      code,
      values: { cause, fault: describeUnsuitability(unsuitable) },
      fix: preferred === undefined ? undefined : review(preferred),
      exceptPage: cause === 'redirect' ? undefined : document?.url,
    };
  }
  const values = { cause: 'http', fault: 'is http on an https site' };
  return isNamedOverHttp ? { code, values, fix: review('https:'), overHttpOnly: true } : undefined;
}
