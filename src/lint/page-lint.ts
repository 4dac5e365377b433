import { offsetAt } from '../excerpt.js';
import type { Findings } from './findings.js';
import { placeOf, type FoundLink, type Position } from './links/found-link.js';
import type { PageContext } from './links/link.js';
import type { LinkCounts, LintResult } from './result.js';
import type { Profile } from './rule-api/rule-set.js';
import type { RatedProblem } from './run-rules.js';
import type { Occurrence, Suggestion } from './schema.js';
import { lintDocument } from './search/lint-document.js';
import { signalsOf, type Measured } from './search/signals.js';
import { suggestionForPlace } from './suggestion-safety.js';

export interface LinkResult {
  problems: RatedProblem[];
  suggestion?: Suggestion;
  /** The link has a skipped scheme, which only some rules see. It does not count as a checked URL. */
  isSkipped: boolean;
  isExternal: boolean;
  counters?: [name: string, value: number][];
}

/** The document that links were found in. */
export interface Source {
  locate: (link: FoundLink, offset: number) => Position;
  edit?: (link: FoundLink, url: string, trims: boolean) => Occurrence['edit'];
  isInTemplate?: (start: number, end: number) => boolean;
}

/** What a linter knows of the links of one page. */
export interface PageRules {
  profile: Profile;
  counterNames: string[];
  isPlain: (link: FoundLink) => boolean;
  /** Plain links can be skipped, because no rule and no counter needs to see them. */
  skipsPlain: boolean;
  resultOf: (link: FoundLink, isPlain: boolean) => LinkResult;
}

function offsetOf({ start = 0, inPadding }: RatedProblem, { written, untrimmed }: FoundLink): number {
  if (!inPadding || !untrimmed) return offsetAt(written, start);
  return untrimmed.start < written.start ? untrimmed.start : offsetAt(written, written.text.length);
}

/** Builds the lint result of one document, whose links may come in several parts. */
export class PageLint {
  readonly #page: PageContext;
  readonly #source: Source;
  readonly #findings: Findings;
  readonly #rules: PageRules;
  readonly #distinct = new Set<string>();
  readonly #observed: Record<string, number> = { url_count: 0 };
  #urlsChecked = 0;
  #externalUrls = 0;
  #entries = 0;

  constructor(page: PageContext, source: Source, findings: Findings, rules: PageRules) {
    this.#page = page;
    this.#source = source;
    this.#findings = findings;
    this.#rules = rules;
    for (const name of rules.counterNames) this.#observed[name] = 0;
  }

  /**
   * Lints the links. Pass `whole` if they are all the links of a page or of one part of a sitemap, so that
   * `checkDocument` rules run too.
   */
  add(links: FoundLink[], whole?: Measured): this {
    const { profile, isPlain: looksPlain, skipsPlain, resultOf } = this.#rules;
    const page = this.#page;
    const plain: LinkResult = { problems: [], isSkipped: false, isExternal: !page.baseIsSite };
    for (const link of links) {
      const isPlain = looksPlain(link);
      const linkResult = isPlain && skipsPlain ? plain : resultOf(link, isPlain);
      if (!linkResult.isSkipped) this.#count(link.written.text, linkResult);
      if (linkResult.problems.length > 0) this.#report(link, linkResult);
    }
    const document =
      whole && profile.rules.checkDocument.length > 0 && signalsOf(links, page, whole, this.#entries);
    if (document) {
      lintDocument(document, page, profile, this.#findings, this.#source.locate);
      this.#entries = document.entries;
    }
    return this;
  }

  result(): LintResult & LinkCounts {
    const observed = Object.assign(this.#observed, { url_count: this.#distinct.size });
    return Object.assign(this.#findings.result(), {
      observed,
      urlsChecked: this.#urlsChecked,
      externalUrls: this.#externalUrls,
    });
  }

  #count(url: string, { isExternal, counters }: LinkResult): void {
    this.#urlsChecked++;
    if (isExternal) this.#externalUrls++;
    if (counters && !this.#distinct.has(url))
      for (const [name, value] of counters) this.#observed[name] = (this.#observed[name] ?? 0) + value;
    this.#distinct.add(url);
  }

  #report(link: FoundLink, { problems, suggestion: mended }: LinkResult): void {
    const { locate, edit, isInTemplate } = this.#source;
    const url = link.written.text;
    const resolved = this.#page.resolve(url, link)?.href;
    const suggestion = suggestionForPlace(link, mended, isInTemplate);
    const trims = problems.some(({ inPadding, fix }) => inPadding && fix);
    const change = suggestion && edit?.(link, suggestion.url, trims);
    if (link.isMarkedUnsafe) this.#findings.noteUnsafeLink(url);
    for (const problem of problems)
      this.#findings.add(
        problem,
        placeOf(link, url, locate(link, offsetOf(problem, link))),
        resolved,
        suggestion,
        change,
      );
  }
}
