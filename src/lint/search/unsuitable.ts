import type { Link } from '../links/link.js';
import type { LinkContext, Problem } from '../rule-api/problem.js';
import { review } from '../rule-api/rule.js';
import type { Destination } from '../target.js';
import type { Unsuitability } from './facts.js';

/** Returns a phrase that completes the sentence “it …”. */
export function describeUnsuitability({ cause, next = '' }: Unsuitability): string {
  return {
    redirect: `redirects to ${next}`,
    noindex: 'is noindex',
    canonical: `names ${next} as its canonical`,
    blocked: 'is blocked for Googlebot by robots.txt',
  }[cause];
}

/**
 * Whether search engines will not index `destination` under the URL that names it. Dead ends are left to other rules.
 */
export function isUnsuitable({
  unsuitable,
  isNamedOverHttp,
  missing,
  endless,
  isLikeMissing,
}: Destination): boolean {
  return (unsuitable !== undefined || isNamedOverHttp === true) && !missing && !endless && !isLikeMissing;
}

/**
 * Returns the problem with a link that names an unsuitable URL to search engines. Its values are `cause` and `fault`.
 */
export function unsuitableAs<Code extends string>(
  code: Code,
  link: Link,
  { unsuitable }: Destination,
  { isOnTarget, isOverHttp }: LinkContext,
): Problem<Code> | undefined {
  if (unsuitable) {
    const { cause, preferred } = unsuitable;
    // A page that is `noindex` or blocked may still name itself.
    if (isOnTarget && cause !== 'redirect') return undefined;
    const fix = preferred === undefined ? undefined : review(link.pointedAt(preferred));
    return { code, values: { cause, fault: describeUnsuitability(unsuitable) }, fix };
  }
  if (!isOverHttp) return undefined;
  const secure = link.with({ scheme: 'https', port: link.parts.port === '80' ? undefined : link.parts.port });
  return { code, values: { cause: 'http', fault: 'is http on an https site' }, fix: review(secure) };
}
