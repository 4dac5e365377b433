import type { Slot } from '../model/link.js';
import type { Citation, Suggestion } from '../model/report.js';
import type { Severity } from '../model/severity.js';
import type { SiteFacts, TargetFacts } from '../model/target.js';
import type { Values } from '../model/task.js';
import type { Link } from './link.js';

export const CLASSES = ['C3 Standard', 'Search guidance', 'Heuristic'] as const;

export type Fix = Pick<Suggestion, 'url' | 'safety'>;

/** What a rule reports: a code, a span and values, never a sentence. */
export interface Problem<Code extends string = string> {
  code: Code;
  /** The offending part of `link.url`. Leave both out when the URL as a whole is at fault. */
  start?: number;
  end?: number;
  /** The fault is the whitespace around the URL. */
  inPadding?: boolean;
  /** For the code's templates. */
  values?: Values;
  /** The URL with every instance of this fault mended. Leave it out where there is no honest fix. */
  fix?: Fix;
}

export type Problems<Code extends string> = Problem<Code> | (Problem<Code> | undefined)[] | undefined;

export interface ConditionalCitation extends Citation {
  /** Show the quotation only where it bears on the finding. */
  when?: (link: Link, problem: Problem) => boolean;
}

/** A URL in its setting. The default is `a[href]` on https://example.com/dir/page.html. */
export interface ExampleLink extends Partial<Slot> {
  url: string;
  page?: string;
  markup?: string;
  encoding?: string;
  target?: Partial<TargetFacts>;
  site?: SiteFacts;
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
  /** No fix of any rule is honest for such a URL, even with this code switched off. */
  blocksSuggestions?: boolean;
  /** These run as tests, and make the rule reference. */
  bad: BadExample[];
  good: (string | ExampleLink)[];
}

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
  /** Numbers to add up over a page's distinct URLs, for its `observed`. */
  counters?: Record<string, (link: Link) => number>;
  /** Runs on every link. Its result may be cached, so it must depend on its arguments alone. */
  checkLink?(link: Link, options: Options): Problems<NoInfer<Code>>;
  /** Runs once on each HTML page's own address, when all pages are in. */
  checkAddress?(address: Link, site: SiteFacts, options: Options): Problems<NoInfer<Code>>;
  /** Runs on each link to a URL of the site that is missing, redirects or has other spellings. */
  checkTarget?(link: Link, target: TargetFacts, options: Options): Problems<NoInfer<Code>>;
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
