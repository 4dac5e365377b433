import { builtInRuleSet } from '../../config/load-rules.js';
import { UserError } from '../../errors.js';
import { LONE, loneLink, lonePage } from '../../lint/links/lone-url.js';
import { Linter } from '../../lint/linter.js';
import { bySeverityThenCode } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import type { Suggestion } from '../../lint/schema.js';
import { describeReason } from '../../messages/reasons.js';
import { describeFinding } from '../../report/describe.js';
import type { Finding } from '../../report/schema.js';
import { maskData } from '../../secrets/mask-data.js';
import { Secrets } from '../../secrets/secrets.js';
import { isHttp, parseAsBrowser } from '../../uri/resolve.js';
import { withoutStandIn } from '../../uri/site.js';

export interface LintUrlOptions {
  /** The address of the page that holds the link. Without it, the URL's own host counts as the site. */
  page?: string;
}

export interface UrlVerdict {
  findings: Finding[];
  /** The one URL that fixes the findings, if a reliable fix exists. */
  suggestion?: Suggestion;
}

let engine: { ruleSet: RuleSet; linter: Linter } | undefined;

function pageOf(url: string, page: string | undefined): string | undefined {
  const parsed = parseAsBrowser(page ?? url);
  if (parsed && isHttp(parsed)) return page === undefined ? `${parsed.origin}/` : parsed.href;
  if (page !== undefined) throw new UserError(`The page "${page}" is not an http or https URL.`);
  return undefined;
}

/** Lints one URL as the `href` of a link, with the built-in rules. It makes no request. */
export function lintUrl(url: string, { page }: LintUrlOptions = {}): UrlVerdict {
  if (!engine) {
    const ruleSet = builtInRuleSet();
    engine = { ruleSet, linter: new Linter(ruleSet, { cache: false }) };
  }
  const { ruleSet, linter } = engine;
  const context = lonePage(pageOf(url, page));
  const { findings, errors } = linter.lintLinks(context, [loneLink(url)], LONE);
  if (errors.length > 0) throw new Error(errors.map(describeReason).join('; '));
  maskData(findings, new Secrets());
  return {
    findings: findings
      .sort(bySeverityThenCode)
      .map((finding) => describeFinding(ruleSet, finding, { url: withoutStandIn(context.url) })),
    suggestion: findings[0]?.occurrences[0]?.suggestion,
  };
}
