import type { FoundLink, Slot } from '../links/found-link.js';
import type { DestinationProblem, Fix, LinkContext, Problem } from './problem.js';
import type { Severity } from './severity.js';
import type { DoubtfulAlternate, PageFacts } from '../search/facts.js';
import type { Region, Role } from '../links/roles.js';
import type { Destination, DocumentFacts, SiteFacts } from '../target.js';
import type { Trait } from './traits.js';
import type { RulesVersion } from './versions.js';
import type { Link } from '../links/link.js';
import type { Citation } from '../schema.js';
import type { DocumentProblem, SignalDocument } from '../search/signals.js';

export const CLASSES = ['C3 Standard', 'Search guidance', 'Heuristic'] as const;

export type Some<Item> = Item | (Item | undefined)[] | undefined;
export type Problems<Code extends string> = Some<Problem<Code>>;

export interface ConditionalCitation extends Citation {
  /** Show the quotation only where it bears on the finding. */
  when?: (link: Link, problem: Problem) => boolean;
}

type ExampleSignal = Pick<FoundLink, 'hreflang' | 'isInBody' | 'hasRawAmpersand'>;

/** A URL in its setting. The default is `a[href]` on https://example.com/dir/page.html. */
export interface ExampleLink extends Partial<Slot> {
  url: string;
  page?: string;
  region?: Region;
  markup?: string;
  encoding?: string;
  /** What is known of where it leads. */
  target?: Partial<Omit<Destination, 'document'>> & { document?: Partial<DocumentFacts> };
  site?: SiteFacts;
  /** For an alternate that `checkTarget` gets. */
  doubts?: DoubtfulAlternate[];
  /** For `checkAddress`. */
  facts?: PageFacts;
  /** For `checkDocument`: what else is known of the link, and the links that stand before it. */
  signal?: ExampleSignal;
  after?: (ExampleSignal & { url: string })[];
  options?: Record<string, unknown>;
  /** Words for the rule reference, where the URL alone does not show the case. */
  given?: string;
}

export interface BadExample extends ExampleLink {
  /** The expected suggestion; null for none. */
  fix: Fix | null;
}

export interface CodeDefinition {
  /** A few plain words. */
  title: string;
  /** A template. Besides the problem's values it has `{n}`, `{urls}` ("2 URLs"), `{url}` (the page) and `{example}`. */
  reason: string;
  /** A template for the label under the offending character. */
  note?: string;
  /** Why it matters, for a reader who knows no RFC. */
  why: string;
  citations: ConditionalCitation[];
  /** For a built-in code: the version of hreflint that added it. */
  since?: RulesVersion;
  traits?: Trait[];
  /** No fix of any rule is honest for such a URL, even with this code switched off. */
  blocksSuggestions?: boolean;
  /** These run as tests, and make the rule reference. */
  bad: BadExample[];
  good: (string | ExampleLink)[];
}

/** The site's own URLs, those of other sites that `--external` could verify, or the old URLs of a redirect plan. */
export type Subject = 'site' | 'other-sites' | 'plan';

export interface Rule<Code extends string = string, Options extends object = object> {
  id: string;
  title: string;
  class: (typeof CLASSES)[number];
  /** The default for its codes. It also sets the weight: major 5, minor 2, info 0. */
  severity: Severity;
  /** The standard or guidance that it rests on. */
  appliesTo: string;
  /** The documented fix. */
  fix: string;
  codes: Record<Code, CodeDefinition>;
  /** Defaults, which `rule_options` in the config replaces key by key. */
  options?: Options;
  /** Schemes that the rule sees although they are in `skip_schemes`. */
  schemes?: string[];
  /**
   * A promise that it has nothing to say of a plain relative URL, such as `../a/b.html#c`, in a link or an asset. Most of a
   * site's URLs are such, and they skip this rule. Its examples hold it to that.
   */
  skipsPlainUrls?: boolean;
  /** The links that `checkDestination` speaks of. By default, all. */
  roles?: Role[];
  /** The URLs that `checkDestination` and `watches` get. By default, the site's own. */
  judges?: Subject[];
  /** Numbers to add up over a page's distinct URLs, for its `observed`. */
  counters?: Record<string, (link: Link) => number>;
  /** Runs on every link. Its result may be cached, so it must depend on its arguments alone. */
  checkLink?(link: Link, options: Options): Problems<NoInfer<Code>>;
  /** Runs once on each HTML page's own address, when all pages are in. */
  checkAddress?(address: Link, site: SiteFacts, options: Options, page: PageFacts): Problems<NoInfer<Code>>;
  /** Runs once on each page that has a canonical or an alternate, and on each part of a sitemap. No entry is cut in two. */
  checkDocument?(document: SignalDocument, options: Options): Some<DocumentProblem<NoInfer<Code>>>;
  /** Chooses the URLs whose links `checkTarget` gets. By default, those of the site that are missing, redirect or have other spellings. */
  watches?(destination: Destination): boolean;
  /** Runs on each link to a URL that the rule watches. */
  checkTarget?(
    link: Link,
    target: Destination,
    options: Options,
    context: LinkContext,
  ): Problems<NoInfer<Code>>;
  /** Runs once on each distinct URL of the site, when all pages are in. What it reports goes on each link to that URL. */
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

/** A server that decodes `url` sees the same thing as before. */
export function safe(url: string): Fix {
  return { url, safety: 'safe' };
}

/** `url` is probably what was meant; a person should confirm it. */
export function review(url: string): Fix {
  return { url, safety: 'review' };
}

/** None in `check` without `--base-url`, where the site has no address. */
export function madeAbsolute({ resolved }: Link): Fix | undefined {
  return resolved === undefined || resolved.startsWith('/') ? undefined : safe(resolved);
}

/** The span of the first match of `pattern` in `text`, which starts at index `from` of the URL. */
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
