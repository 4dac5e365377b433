import type { SiteLinter } from '../lint/site-linter.js';
import { isPermanent, type Answer } from '../model/answer.js';
import { describeCause, type CauseCode } from '../model/causes.js';
import { follow } from '../model/follow.js';
import { deadEndOf, type ForeignUrl } from '../model/other-sites.js';
import type { Standing } from '../model/standing.js';
import { plainDestination, type TargetFacts } from '../model/target.js';
import type { Store } from '../store/store.js';
import type { Site } from '../uri/site.js';

const LEFT_OUT_ON_PURPOSE: CauseCode[] = ['excluded', 'ignored', 'placeholder'];

function standingOf({ redirects: [first], missing }: TargetFacts, end: Answer | undefined): Standing {
  if (missing || deadEndOf(end)) return 'broken';
  if (LEFT_OUT_ON_PURPOSE.some((code) => code === end?.cause?.code)) return 'skipped';
  if (end?.outcome === 'present' || end?.outcome === 'checked')
    return first && isPermanent(first.status) ? 'moved' : 'fine';
  return 'unverified';
}

/** Says what each linked URL of another site came to, and has the rules judge those that are certain. */
export function judgeOtherSites(
  { foreign, urls, destinations }: Store,
  linter: SiteLinter,
  site: Site,
  maxHops: number,
): void {
  const entryOf = (url: string): ForeignUrl | undefined => {
    const own = site.target(new URL(url));
    return own ? urls.entryOf(own) : foreign.entryOf(url);
  };
  for (const linked of foreign.linked()) {
    const { url, referrer } = linked;
    const [facts, end] = follow(linked, { entryOf }, maxHops);
    const standing = standingOf(facts, end?.answer);
    if (standing === 'unverified') {
      const cause = end?.answer?.cause ?? {
        code: facts.endless ? 'endless_redirects' : end ? 'not_reached' : 'back_to_site',
      };
      const linked_from = urls.entryOf(referrer)?.file ?? referrer;
      foreign.saveStanding(url, standing, {
        url,
        status: facts.status,
        cause: describeCause(cause),
        cause_code: cause.code,
        linked_from,
      });
      continue;
    }
    foreign.saveStanding(url, standing);
    const destination = { ...plainDestination(url, facts), deadEnd: deadEndOf(end?.answer) };
    const objections = standing === 'skipped' ? [] : linter.objectionsTo(destination, 'other-sites');
    if (objections.length > 0) destinations.saveTrouble(url, objections, undefined);
  }
}
