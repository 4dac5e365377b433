import type { Link } from '../links/link.js';
import type { LinkContext, Problem } from '../rules/problem.js';
import { review } from '../rules/rule.js';
import type { Destination } from '../target.js';
import type { Unsuitability } from './facts.js';

/** Completes “it …”. */
export function describeUnsuitability({ cause, next = '' }: Unsuitability): string {
  return {
    redirect: `redirects to ${next}`,
    noindex: 'is noindex',
    canonical: `names ${next} as its canonical`,
    blocked: 'is blocked for Googlebot by robots.txt',
  }[cause];
}

/** Whether search engines will not take `destination` as it is named. A dead end is another rule's finding. */
export function isUnsuitable({
  unsuitable,
  isNamedOverHttp,
  missing,
  endless,
  isLikeMissing,
}: Destination): boolean {
  return (unsuitable !== undefined || isNamedOverHttp === true) && !missing && !endless && !isLikeMissing;
}

/** What is wrong with one link that names such a URL to search engines, as the values `cause` and `fault`. */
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
