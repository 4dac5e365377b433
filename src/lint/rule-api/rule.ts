import type { FoundLink, Slot } from '../links/found-link.js';
import type { Link } from '../links/link.js';
import type { Region, Role } from '../links/roles.js';
import type { Citation } from '../schema.js';
import type { DoubtfulAlternate, PageFacts } from '../search/facts.js';
import type { DocumentProblem, SignalDocument } from '../search/signals.js';
import type { Destination, DocumentFacts, SiteFacts } from '../target.js';
import type { DestinationProblem, Fix, LinkContext, Problem } from './problem.js';
import type { Severity } from './severity.js';
import type { Topic } from './topics.js';
import type { Trait } from './traits.js';
import type { RulesVersion } from './versions.js';

export const CLASSES = ['C3 Standard', 'Search guidance', 'Heuristic'] as const;

export type Some<Item> = Item | (Item | undefined)[] | undefined;
export type Problems<Code extends string> = Some<Problem<Code>>;

export interface ConditionalCitation extends Citation {
  /** Returns whether the quotation is relevant to this problem. It is shown only if it is. */
  when?: (link: Link, problem: Problem) => boolean;
}

type ExampleSignal = Pick<FoundLink, 'hreflang' | 'isInBody' | 'hasRawAmpersand'>;

/** An example URL and where it appears. The default is `a[href]` on https://example.com/dir/page.html. */
export interface ExampleLink extends Partial<Slot> {
  url: string;
  page?: string;
  region?: Region;
  markup?: string;
  encoding?: string;
  /** What is known about the link's destination. */
  target?: Partial<Omit<Destination, 'document'>> & { document?: Partial<DocumentFacts> };
  site?: SiteFacts;
  /** For `checkTarget`, the facts that contradict an alternate. */
  doubts?: DoubtfulAlternate[];
  /** The page facts that `checkAddress` receives. */
  facts?: PageFacts;
  /**
   * For `checkDocument`, `signal` holds the link's other properties, and `after` lists the links that come before it.
   */
  signal?: ExampleSignal;
  after?: (ExampleSignal & { url: string })[];
  options?: Record<string, unknown>;
  /** A description of the case for the rule reference, for when the URL alone does not show it. */
  given?: string;
}

export interface BadExample extends ExampleLink {
  /** The expected suggestion, or null if there must be none. */
  fix: Fix | null;
}

export interface CodeDefinition {
  /** A title of a few plain words. */
  title: string;
  /**
   * The template of the finding's message. Besides the problem's values, it may use `{n}`, `{urls}` ("2 URLs"),
   * `{url}` (the page) and `{example}`.
   */
  reason: string;
  /** A template for the label under the offending character. */
  note?: string;
  /** Why the problem matters, written for a reader who knows no RFC. */
  why: string;
  /** What someone who only edits pages can do, if there is no suggestion. Without it, editors get the rule's `fix`. */
  forEditors?: string;
  /**
   * Other instructions, for a problem whose value `case` names one. `corrected` is used if there is a suggestion, and
   * `plan` for a row of a redirect plan.
   */
  cases?: Record<string, string>;
  /** The topic under which the HTML report's filter lists the code. */
  topic?: Topic;
  citations: ConditionalCitation[];
  /** For a built-in code: the version of hreflint that added it. */
  since?: RulesVersion;
  traits?: Trait[];
  /** A URL with this problem gets no suggestion from any rule, even if this code is switched off. */
  blocksSuggestions?: boolean;
  /** The examples in `bad` and `good` run as tests, and appear in the rule reference. */
  bad: BadExample[];
  good: (string | ExampleLink)[];
}

/**
 * The kind of URLs that a rule judges: the site's own, the external links that `--external` could verify, the old
 * URLs of a redirect plan, or the pages of an earlier report that are gone.
 */
export type Subject = 'site' | 'other-sites' | 'plan' | 'earlier-pages';

export type Need = 'server' | 'public-crawl' | 'folder' | 'sitemap' | 'whole-site';

export interface Rule<Code extends string = string, Options extends object = object> {
  id: string;
  title: string;
  class: (typeof CLASSES)[number];
  /** The default severity of the rule's codes. It also sets the weight: major 5, minor 2, info 0. */
  severity: Severity;
  /** The standard or guidance that the rule is based on. */
  appliesTo: string;
  /** The documented fix. */
  fix: string;
  codes: Record<Code, CodeDefinition>;
  /** The default options. `rule_options` in the config replaces them key by key. */
  options?: Options;
  /** Schemes that the rule sees although they are in `skip_schemes`. */
  schemes?: string[];
  /**
   * Set this if the rule never reports a plain relative URL, such as `../a/b.html#c`, in a link or an asset. Most of
   * a site's URLs are plain, and the rule is then not run on them. The rule's examples are tested against this.
   */
  skipsPlainUrls?: boolean;
  /** The roles of the links on which `checkDestination` problems are reported. The default is all roles. */
  roles?: Role[];
  /** The URLs that `checkDestination` and `watches` receive. The default is the site's own URLs. */
  judges?: Subject[];
  /** What a run must have for the rule to find anything. A report names the rules that could not run. */
  needs?: Need[];
  /** Each counter is summed over a page's distinct URLs, and the sum is reported in the page's `observed`. */
  counters?: Record<string, (link: Link) => number>;
  /** Runs on every link. Its result may be cached, so it must depend on its arguments alone. */
  checkLink?(link: Link, options: Options): Problems<NoInfer<Code>>;
  /** Runs once on each HTML page's own address, after all pages have been read. */
  checkAddress?(address: Link, site: SiteFacts, options: Options, page: PageFacts): Problems<NoInfer<Code>>;
  /**
   * Runs once on each page that has a canonical or an alternate, and on each part of a sitemap. A sitemap entry is
   * never split between parts.
   */
  checkDocument?(document: SignalDocument, options: Options): Some<DocumentProblem<NoInfer<Code>>>;
  /**
   * Chooses the URLs whose links `checkTarget` receives. By default, these are the site's URLs that are missing,
   * redirect or have other spellings.
   */
  watches?(destination: Destination): boolean;
  /** Runs on each link to a URL that the rule watches. */
  checkTarget?(
    link: Link,
    target: Destination,
    options: Options,
    context: LinkContext,
  ): Problems<NoInfer<Code>>;
  /**
   * Runs once on each distinct URL of the site, after all pages have been read. Its problems are reported on each
   * link to that URL.
   */
  checkDestination?(
    destination: Destination,
    site: SiteFacts,
    options: Options,
  ): Some<DestinationProblem<NoInfer<Code>>>;
}

export const HOOKS = [
  'checkLink',
  'checkAddress',
  'checkTarget',
  'checkDestination',
  'checkDocument',
] as const;
export type Hook = (typeof HOOKS)[number];

export function allOf<Item>(some: Some<Item>): Item[] {
  return Array.isArray(some) ? some.filter((item): item is Item => Boolean(item)) : some ? [some] : [];
}

export function defineRule<Code extends string, Options extends object = object>(
  rule: Rule<Code, Options>,
): Rule<Code, Options> {
  return rule;
}

/** Makes a safe fix, for when a server that decodes `url` sees the same thing as before. */
export function safe(url: string): Fix {
  return { url, safety: 'safe' };
}

/** Makes a fix that a person should confirm, for when `url` is only probably what was meant. */
export function review(url: string): Fix {
  return { url, safety: 'review' };
}

/**
 * Returns the absolute URL as a safe fix. Returns undefined in `check` without `--base-url`, where the site has no
 * address.
 */
export function madeAbsolute({ resolved }: Link): Fix | undefined {
  return resolved === undefined || resolved.startsWith('/') ? undefined : safe(resolved);
}

/**
 * Returns the span of the first match of `pattern` in `text`. `from` is the index in the URL at which `text` starts.
 */
export function find(
  pattern: RegExp,
  text: string | undefined,
  from = 0,
): { start: number; end: number; values: { found: string } } | undefined {
  pattern.lastIndex = 0;
  const match = text === undefined ? null : pattern.exec(text);
  pattern.lastIndex = 0;
  if (!match) return undefined;
  return {
    start: from + match.index,
    end: from + match.index + match[0].length,
    values: { found: match[0] },
  };
}
