import type { LinkCounts, LintResult } from '../lint/result.js';
import type { DocumentKind } from '../lint/target.js';
import type { SessionCookie } from '../secrets/session-cookies.js';
import type { UnsafeReason } from '../unsafe-links/policy.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { Answer, Relation } from './answer.js';
import type { Content } from './content/hashes.js';
import type { PackedPlaces } from './links/packed-places.js';

/** What the link or flag that led to a URL says it is. That decides the request and what may be read. */
export const EXPECTATIONS = [
  'page',
  /** What only a `nofollow`, API or feed link leads to. */
  'aside',
  /** A page that a browser loads by itself. */
  'frame',
  'stylesheet',
  'asset',
  /** It was linked as an image, a script or a stylesheet, and answers with HTML. */
  'html-asset',
  /** A file that a visitor has to ask for. */
  'download',
  /** Such a file behind a `nofollow` link, or with a query. The site may generate any number of them. */
  'export',
  /** What a link leads to that may change something. */
  'action',
  'sitemap',
  'guessed-sitemap',
  'robots',
  'suggestion',
  /** An address that cannot exist. */
  'probe',
  /** The list of `--pages`, which is never requested. */
  'list',
] as const;

export type Expectation = (typeof EXPECTATIONS)[number];

export function expectsPage(expect: Expectation): boolean {
  return expect === 'page' || expect === 'aside' || expect === 'frame' || expect === 'html-asset';
}

/** It is only asked whether such a URL answers. */
export function expectsFile(expect: Expectation): boolean {
  return expect === 'asset' || expect === 'download' || expect === 'export';
}

export interface HttpTask {
  source: 'http';
  url: ResolvedUrl;
  method: 'GET' | 'HEAD';
  expect: Expectation;
  /** Whether the configured secrets go with it. Their values never cross the seam. */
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

/** A document's links to the site itself. Its lists run in parallel, one entry per distinct reference. */
export interface SiteLinks {
  targets: ResolvedUrl[];
  /** There is one for each of the first targets. The last ones, such as the document itself, count for their fragments only. */
  expects: Expectation[];
  places: PackedPlaces;
  /** What they resolve against; empty if that is the document itself. */
  base: string;
  /** The distinct fragments in the links to some of the targets, after the target's index. */
  fragments: [index: number, fragments: string[]][];
  relations: Relation[];
  /** The indexes of the targets that are only named, as by a canonical, and that no visitor or browser follows. */
  mentions?: number[];
  /** With `--external`: the expectations of the targets after the first ones, which are on other sites. */
  external?: Expectation[];
  /** In a site's sources: how many links only the build can resolve. */
  unresolved?: number;
}

export interface Withheld {
  url: ResolvedUrl;
  unsafeReason: UnsafeReason;
}

export interface PageResult {
  answer: Answer;
  lintResult?: LintResult & LinkCounts;
  links?: SiteLinks;
  /** A large sitemap is read in parts. These follow `links`, each as JSON, which takes less memory than objects. */
  moreLinks?: string[];
  /** What a fragment can name in it. None if that is unknown, as for an app's empty shell. */
  ids?: string[];
  setCookies?: string[];
  /** The cookies that the page or its scripts were given, and that may identify the visitor. */
  sessions?: SessionCookie[];
  retryAfterMs?: number;
  /** What the page's scripts asked for and did not get. */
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
