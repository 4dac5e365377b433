import type { LinkCounts, LintResult } from '../lint/result.js';
import type { DocumentKind } from '../lint/target.js';
import type { SessionCookie } from '../secrets/session-cookies.js';
import type { UnsafeReason } from '../unsafe-links/policy.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { Answer, Relation } from './answer.js';
import type { Content } from './content/hashes.js';
import type { PackedPlaces } from './links/packed-places.js';

/**
 * What a URL is expected to be, judging by the link or flag that led to it. This decides how the URL is requested and
 * what may be read.
 */
export const EXPECTATIONS = [
  'page',
  /** A URL that only `nofollow`, API or feed links lead to. */
  'aside',
  /** A page that a browser loads by itself. */
  'frame',
  'stylesheet',
  'asset',
  /** A URL that was linked as an image, a script or a stylesheet, but answers with HTML. */
  'html-asset',
  /** A file that a visitor has to ask for. */
  'download',
  /** A download behind a `nofollow` link, or with a query. The site may generate any number of them. */
  'export',
  /** The target of an unsafe link, which may change the site. */
  'action',
  'sitemap',
  'guessed-sitemap',
  'robots',
  'suggestion',
  /** An address that cannot exist, which is requested to learn how the site answers for missing pages. */
  'probe',
  /** The list of `--pages`, which is never requested. */
  'list',
] as const;

export type Expectation = (typeof EXPECTATIONS)[number];

export function expectsPage(expect: Expectation): boolean {
  return expect === 'page' || expect === 'aside' || expect === 'frame' || expect === 'html-asset';
}

export function expectsSitemap(expect: Expectation): boolean {
  return expect === 'sitemap' || expect === 'guessed-sitemap';
}

/** Whether the URL is expected to be a file. The crawl only checks that such a URL answers. */
export function expectsFile(expect: Expectation): boolean {
  return expect === 'asset' || expect === 'download' || expect === 'export';
}

export interface HttpTask {
  source: 'http';
  url: ResolvedUrl;
  method: 'GET' | 'HEAD';
  expect: Expectation;
  /** Whether the configured credentials are sent with the request. Their values are never part of a task. */
  authorized: boolean;
  /** Cookies that the site set during this crawl. */
  cookie: string;
}

export interface FileTask {
  source: 'file';
  url: ResolvedUrl;
  path: string;
  kind: DocumentKind;
}

/** One request or one file. Like `PageResult` it is plain JSON, so it can run in any thread or process. */
export type Task = HttpTask | FileTask;

/** The target of a link in a source file. It has a `file` if one was found, and an `answer` if none needs to be read. */
export interface SourceTarget {
  url: ResolvedUrl;
  file?: string;
  answer?: Answer;
}

/** A document's links to the site itself. Its lists are parallel, with one entry per distinct reference. */
export interface SiteLinks {
  targets: ResolvedUrl[];
  /**
   * The expectations of the first targets. Targets at the end that have no expectation, such as the document itself,
   * are kept only to check their fragments.
   */
  expects: Expectation[];
  places: PackedPlaces;
  /** The base URL of the links. It is empty if the base is the document itself. */
  base: string;
  /** Pairs of a target's index and the distinct fragments in the links to it. Not every target has a pair. */
  fragments: [index: number, fragments: string[]][];
  relations: Relation[];
  /** The indexes of the targets that are only named, as by a canonical, and that no visitor or browser follows. */
  mentions?: number[];
  /** With `--external`, the expectations of the external targets, which come after those that `expects` covers. */
  external?: Expectation[];
  /** For the links of a source file, what their lookup decided, by the index of the target. */
  lookups?: [index: number, Pick<SourceTarget, 'file' | 'answer'>][];
}

export interface Withheld {
  url: ResolvedUrl;
  unsafeReason: UnsafeReason;
}

export interface PageResult {
  answer: Answer;
  lintResult?: LintResult & LinkCounts;
  links?: SiteLinks;
  /**
   * A large sitemap is read in parts. These are the parts after `links`, each as a JSON string, which takes less
   * memory than objects.
   */
  moreLinks?: string[];
  /**
   * The names that a fragment can point at in the document. It is undefined if they are unknown, as for an app's
   * empty shell.
   */
  ids?: string[];
  setCookies?: string[];
  /** The cookies that the page or its scripts were given, and that may identify the visitor. */
  sessions?: SessionCookie[];
  retryAfterMs?: number;
  /** The requests of the page's scripts that were not sent because they are unsafe. */
  withheld?: Withheld[];
  content?: Content;
  /** The text of a robots.txt. */
  robots?: string;
}

/** Runs tasks: inline, in threads or on other machines. */
export interface Executor {
  run(task: Task): Promise<PageResult>;
  close(): Promise<void>;
}
