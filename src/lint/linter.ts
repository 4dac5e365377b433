import QuickLRU from 'quick-lru';
import type { Reason } from '../messages/reasons.js';
import { detached } from '../strings.js';
import { Findings } from './findings.js';
import type { FoundLink } from './links/found-link.js';
import { Link, type PageContext } from './links/link.js';
import { isPlainLink } from './links/plain-url.js';
import { PageLint, type LinkResult, type Source } from './page-lint.js';
import type { LinkCounts, LintResult } from './result.js';
import type { Profile, RuleSet } from './rule-api/rule-set.js';
import { CHECK_LINK, mend, runRules, threw, type Check } from './run-rules.js';
import type { Measured } from './search/signals.js';
import { suggestionForUrl } from './suggestion-safety.js';

const CACHED_URLS = 10_000;
const LONGEST_CACHED_URL = 500;

const checkPlainLink: Check = { ...CHECK_LINK, kind: 'checkPlainLink' };
const checkSkippedLink: Check = {
  kind: 'checkLink',
  run: (active, link) =>
    active.rule.schemes?.includes(link.parts.scheme?.toLowerCase() ?? '')
      ? CHECK_LINK.run(active, link)
      : undefined,
};

/** Applies a rule set to the links of one page at a time. */
export class Linter {
  readonly #ruleSet: RuleSet;
  readonly #counters: [name: string, count: (link: Link) => number, rule: string][];
  readonly #skips: boolean;
  readonly #countsPlain: boolean;
  // Menus and footers repeat on every page, so most links have been judged before.
  readonly #cache?: QuickLRU<string, LinkResult>;

  /**
   * Without `cache`, every rule runs on every link. Set `remembers` to false for a list of distinct URLs, where no
   * cached result would be reused.
   */
  constructor(
    ruleSet: RuleSet,
    { cache = true, remembers = cache }: { cache?: boolean; remembers?: boolean } = {},
  ) {
    this.#skips = cache;
    this.#countsPlain = ruleSet.rules.some(({ counters, skipsPlainUrls }) => counters && !skipsPlainUrls);
    this.#ruleSet = ruleSet;
    this.#counters = ruleSet.rules.flatMap(({ id, counters = {} }) =>
      Object.entries(counters).map(([name, count]): [string, typeof count, string] => [name, count, id]),
    );
    this.#cache = remembers ? new QuickLRU({ maxSize: CACHED_URLS }) : undefined;
  }

  open(page: PageContext, source: Source): PageLint {
    const profile = this.#ruleSet.profileFor(page.url);
    const findings = new Findings(this.#ruleSet);
    const setting = `${profile.id} ${page.base.protocol}${page.base.host} ${page.traits.isHttps} ${page.traits.isUtf8} `;
    return new PageLint(page, source, findings, {
      profile,
      counterNames: this.#counters.map(([name]) => name),
      isPlain: this.#skips ? isPlainLink : () => false,
      skipsPlain: profile.rules.checkPlainLink.length === 0 && !this.#countsPlain,
      resultOf: (link, isPlain) => this.#recall(link, isPlain, page, profile, setting, findings.errors),
    });
  }

  /**
   * Lints the links. Pass `whole` if they are all the links of a page or a sitemap, so that `checkDocument` rules run
   * too.
   */
  lintLinks(
    page: PageContext,
    links: FoundLink[],
    source: Source,
    whole?: Measured,
  ): LintResult & LinkCounts {
    return this.open(page, source).add(links, whole).result();
  }

  #recall(
    found: FoundLink,
    isPlain: boolean,
    page: PageContext,
    profile: Profile,
    setting: string,
    errors: Map<string, Reason>,
  ): LinkResult {
    let url = found.written.text;
    let { markup } = found;
    let key: string | undefined;
    if (
      this.#cache &&
      (markup ?? url).length <= LONGEST_CACHED_URL &&
      !found.untrimmed &&
      found.carrier !== 'header'
    ) {
      key = `${setting}${found.element} ${found.attribute} ${found.role} ${url.length} ${url}${markup ?? ''}`;
      const known = this.#cache.get(key);
      if (known) return known;
      url = detached(url);
      markup &&= detached(markup);
    }

    const link = new Link(url, found, page, markup, found.untrimmed !== undefined);
    const isSkipped =
      link.parts.scheme !== undefined && this.#ruleSet.skippedSchemes.has(link.parts.scheme.toLowerCase());
    const check = isSkipped ? checkSkippedLink : CHECK_LINK;
    const problems = runRules(link, profile, isPlain ? checkPlainLink : check, errors);
    const linkResult: LinkResult = {
      problems,
      isSkipped,
      isExternal: link.isWeb && !link.isSite,
      counters: this.#count(link, errors),
    };
    let dependsOnPage = Link.dependsOnPage(link);
    if (problems.length > 0) {
      const suggestion = mend(problems, (mended) => {
        const candidate = new Link(mended, found, page);
        const remaining = runRules(candidate, profile, check, errors);
        dependsOnPage ||= Link.dependsOnPage(candidate);
        return remaining;
      });
      linkResult.suggestion = suggestionForUrl(url, suggestion);
    }
    if (key !== undefined && !dependsOnPage && errors.size === 0) this.#cache?.set(detached(key), linkResult);
    return linkResult;
  }

  #count(link: Link, errors: Map<string, Reason>): LinkResult['counters'] {
    let counters: LinkResult['counters'];
    for (const [name, count, rule] of this.#counters) {
      try {
        const value = count(link);
        if (value !== 0) (counters ??= []).push([name, value]);
      } catch (error) {
        errors.set(rule, threw(rule, error));
      }
    }
    return counters;
  }
}
