import type { ResolvedUrl } from '../uri/resolve.js';
import type { Occurrence, Page } from './report.js';
import type { Severity } from './severity.js';
import type { Hazard } from './unsafe.js';

export type DocumentKind = Exclude<Page['kind'], 'asset'>;

/** What the link or flag that led to a URL says it is. That decides the request and what may be read. */
export type Expectation =
  | 'page'
  /** A page that a browser loads by itself. */
  | 'frame'
  | 'stylesheet'
  | 'asset'
  /** A file that a visitor has to ask for. */
  | 'download'
  /** What a link leads to that may change something. */
  | 'action'
  | 'sitemap'
  | 'guessed-sitemap'
  | 'robots'
  | 'suggestion';

export function expectsPage(expect: Expectation): boolean {
  return expect === 'page' || expect === 'frame';
}

/** It is only asked whether such a URL answers. */
export function expectsFile(expect: Expectation): boolean {
  return expect === 'asset' || expect === 'download';
}

export type SessionCookie = [name: string, value: string];

export interface HttpTask {
  source: 'http';
  url: ResolvedUrl;
  method: 'GET' | 'HEAD';
  expect: Expectation;
  /** Whether the configured secrets go with it. Their values never cross the seam. */
  authorized: boolean;
  /** Cookies that the site set during this crawl. */
  cookie: string;
  /** Those among them, and their last few values, that no output may show. */
  sessions?: SessionCookie[];
}

export interface FileTask {
  source: 'file';
  url: ResolvedUrl;
  path: string;
  kind: DocumentKind;
}

/** One request or one file. Like `PageResult` it is plain JSON, so it can run in any thread or process. */
export type Task = HttpTask | FileTask;

export type Values = Record<string, string | number>;

/** A finding as codes and values. Its sentences are filled in when a report is made. */
export interface StoredFinding {
  code: string;
  severity: Severity;
  n: number;
  /** Those of the first offender in document order. */
  values: Values;
  citations: string[];
  occurrences: Occurrence[];
  omitted?: number;
  baseline?: Occurrence['baseline'];
}

export interface Verdict {
  findings: StoredFinding[];
  ignored: number;
  /** One message per rule that threw. */
  errors: string[];
  /** The faulty links, as written, whose markup says that they act. Their suggestions are not tried. */
  actions?: string[];
}

export interface LinkCounts {
  observed: Record<string, number>;
  urlsChecked: number;
  externalUrls: number;
  /** Links whose bytes could not be decoded. */
  misread?: number;
}

/** A document's links to the site itself. Its lists run in parallel, one entry per distinct reference. */
export interface SiteLinks {
  targets: ResolvedUrl[];
  expects: Expectation[];
  /** Packed by `PlacePacker`. */
  places: string;
  /** What they resolve against; empty if that is the document itself. */
  base: string;
}

/** What is known of a URL once it has been tried. `present`: it answered, and was not linted. */
export interface Answer {
  outcome: Page['outcome'] | 'present';
  kind?: DocumentKind;
  status?: number;
  cause?: string;
  /** The failure may pass, so trying again makes sense. */
  transient?: boolean;
  location?: ResolvedUrl;
  canonical?: ResolvedUrl;
  title?: string;
  /** Equal for equal content. */
  digest?: string;
  looksLike?: 'login' | 'shell';
}

export interface Withheld {
  url: ResolvedUrl;
  hazard: Hazard;
}

export interface PageResult extends Answer {
  verdict?: Verdict & LinkCounts;
  links?: SiteLinks;
  setCookies?: string[];
  sessions?: SessionCookie[];
  retryAfterMs?: number;
  /** What the page's scripts asked for and did not get. */
  withheld?: Withheld[];
  /** The text of a robots.txt. */
  robots?: string;
}

/** Runs tasks: inline, in threads or on other machines. */
export interface Executor {
  run(task: Task): Promise<PageResult>;
  close(): Promise<void>;
}
