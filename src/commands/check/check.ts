import { join, resolve } from 'node:path';
import type { Options } from '../../config/options.js';
import { readTextFile } from '../../config/text-file.js';
import type { InFlight } from '../../crawl/in-flight.js';
import type { Workspace } from '../../crawl/parts.js';
import { GOOGLEBOT, isBlockedBy, parseRobots, type RobotsRules } from '../../crawl/robots-rules.js';
import { checksumOf, failed, type Answer } from '../../document/answer.js';
import { Folders } from '../../document/load/folder.js';
import { kindOfFile } from '../../document/load/walk.js';
import type { Executor, SourceTarget } from '../../document/task.js';
import { UserError } from '../../errors.js';
import { ReferrerKind, type Discovery, type Entry, type Progress } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import { countAboveAdvice } from '../../lint/result.js';
import type { SearchAccess } from '../../lint/search/facts.js';
import { increment } from '../../maps.js';
import { hint, type Hint } from '../../messages/hints.js';
import type { ReasonCode } from '../../messages/reasons.js';
import { count } from '../../messages/wording.js';
import { otherOriginHints } from '../../report/build/hints.js';
import { isServicePath } from '../../uri/host-services.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';
import { originOf, pathOf, type ResolvedUrl } from '../../uri/resolve.js';
import { analyzeSite } from '../audit/analyze.js';
import type { Mode } from '../audit/mode.js';
import { execute, openWorkspace, type Work } from '../audit/workspace.js';
import { uncheckBuiltSections } from './built-sections.js';
import { changeSince } from './git.js';
import { OlderFindings } from './older-findings.js';
import { redirectedBy } from './redirected.js';
import { UnlinkedFiles } from './unlinked-files.js';

const FILES_AT_ONCE = 48;
const MISSES_OF_A_PREFIX = 3;

/**
 * Returns the answer for a URL that was not checked. The report does not list such a URL, and a baseline does not count
 * it as fixed.
 */
function notLookedAt(code: ReasonCode, checksum?: number): Answer {
  return { outcome: 'present', reason: { code }, checksum };
}

/** Lints every document of the folders, then looks for the file behind each link. */
class FolderCheck implements Work {
  isAllExcluded = false;
  /** Once the documents are read, this is asked for the URLs to look for although no link leads to them. */
  findUnlinked = (): Discovery[] => [];
  /** For each first path segment, the number of missing URLs that would find a file without that segment. */
  readonly #missedPrefixes = new Map<string, number>();
  /** What the lookup of a link in a source file decided, by the id of its target. */
  readonly #lookups = new Map<number, Omit<SourceTarget, 'url'>>();
  readonly #folders: Folders;
  readonly isRedirected: UrlMatcher;
  readonly #options: Options;
  readonly #graph: SiteGraph;
  readonly #executor: Executor;
  readonly #inFlight: InFlight;
  readonly #progress: Progress = { done: 0, waiting: 0, findings: 0 };

  constructor(folders: Folders, options: Options, { graph, executor, inFlight }: Workspace) {
    this.#folders = folders;
    this.isRedirected = redirectedBy(folders);
    this.#options = options;
    this.#graph = graph;
    this.#executor = executor;
    this.#inFlight = inFlight;
  }

  progress(): Progress {
    return { ...this.#progress };
  }

  async run(): Promise<void> {
    const graph = this.#graph;
    const { include, exclude } = this.#options;
    const isIncluded = include.length > 0 ? matcherFor(include) : (): boolean => true;
    const isExcluded = matcherFor(exclude);
    const unreadable: string[] = [];
    for (const { url, path, failure } of this.#folders.documents()) {
      const names = failure ? [url, `${url}index.html`] : [url];
      const id = graph.addFile(url, path);
      if (failure) unreadable.push(url);
      if (!names.some(isIncluded) || names.some(isExcluded))
        graph.settle(id, notLookedAt('excluded', checksumOf(resolve(path))));
      else if (failure) graph.settle(id, failed(failure));
    }
    this.#progress.waiting = graph.waiting;
    this.isAllExcluded = graph.waiting === 0 && !this.#folders.hasWholeFolder;
    for (const id of this.#unanswered()) {
      await this.#inFlight.fewerThan(FILES_AT_ONCE);
      this.#inFlight.start(this.#lint(graph.entryAt(id)));
    }
    await this.#inFlight.drain();

    for (const entry of this.findUnlinked()) graph.addLink(graph.urls.idOf(entry.url), entry.expect, entry);
    for (const id of this.#unanswered()) {
      const url = graph.urls.urlOf(id);
      const isHidden = isExcluded(url) || unreadable.some((folder) => `${url}/`.startsWith(folder));
      graph.settle(id, isHidden ? notLookedAt('excluded') : await this.#lookUp(id, url));
    }
  }

  #unanswered(): number[] {
    return this.#graph.entryIds().filter((id) => !this.#graph.answers.typeOf(id));
  }

  /** Looks for the file behind a link that does not name a checked document exactly. */
  async #lookUp(id: number, url: ResolvedUrl): Promise<Answer> {
    const { file: source, answer } = this.#lookups.get(id) ?? {};
    if (answer) return answer;
    const file = source ?? this.#folders.fileAt(url, this.#options.markdown_targets);
    if (file === undefined)
      return { ...notLookedAt('outside_root'), belowBase: this.#folders.belowBase(url) };
    if (file === null) return this.#missing(url);
    const kind = kindOfFile(file);
    const { documents } = this.#graph;
    const readAt = source ? url : kind || this.#options.source ? this.#folders.documentAt(url) : undefined;
    const present: Answer = source
      ? { outcome: 'present' }
      : { outcome: 'present', checksum: checksumOf(file), readAt };
    const isUnread = (kind === 'html' || kind === 'markdown') && !this.#graph.entryOf(readAt ?? url)?.file;
    if (!isUnread || !documents.fragments.has(id)) return present;
    // The user did not name this file, but a link points to a fragment in it, so its ids are read all the same.
    const { ids, answer: read } = await this.#executor.run({ source: 'file', url, path: file, kind });
    this.#inFlight.signal.throwIfAborted();
    documents.save(id, { ids });
    return { ...present, kind, fragments: read.fragments, isReadForIds: true };
  }

  #missing(url: string): Answer {
    if (isServicePath(pathOf(url)) || this.isRedirected(url)) return notLookedAt('service_path');
    const [, origin = '', prefix = '', rest] = /^(.*?\/\/[^/]*)(\/[^/?]+)(\/.*)$/.exec(url) ?? [];
    const isMounted =
      rest !== undefined &&
      this.#options.base_url === undefined &&
      !this.#options.source &&
      this.#folders.fileAt(origin + rest);
    if (isMounted) increment(this.#missedPrefixes, prefix);
    return { outcome: 'missing', existsAs: this.#folders.otherSpellingOf(url) };
  }

  hints(): Hint[] {
    const [prefix, total = 0] = [...this.#missedPrefixes].sort(([, a], [, b]) => b - a)[0] ?? [];
    const { unread } = this.#folders;
    const [example] = unread;
    return [
      ...(this.isAllExcluded ? [hint('all_excluded')] : []),
      ...(example ? [hint('unread_documents', { files: count(unread.size, 'file'), file: example })] : []),
      ...(prefix && total >= MISSES_OF_A_PREFIX
        ? [hint('missed_prefix', { urls: count(total, 'missing URL'), prefix })]
        : []),
    ];
  }

  async #lint({ id, url, file: path = '' }: Entry): Promise<void> {
    const result = await this.#executor.run({ source: 'file', url, path, kind: kindOfFile(path) ?? 'html' });
    this.#inFlight.signal.throwIfAborted();
    const graph = this.#graph;
    const { answer } = result;
    graph.settle(id, {
      ...answer,
      // A file whose content does not match its extension is "skipped". One of hreflint's own reports stays "present".
      outcome: answer.outcome === 'present' && !answer.kind ? 'skipped' : answer.outcome,
      checksum: checksumOf(resolve(path)),
    });
    const arrival = { depth: 1, hops: 0, referrer: url, referrerKind: ReferrerKind.WithContent };
    for (const [{ expects, lookups = [] }, targets] of graph.addDocument(id, result)) {
      for (const [index, expect] of expects.entries())
        graph.addLink(targets[index] as number, expect, arrival);
      for (const [index, lookup] of lookups) this.#lookups.set(targets[index] as number, lookup);
    }
    this.#progress.done++;
    this.#progress.waiting--;
    this.#progress.findings += countAboveAdvice(result.lintResult);
  }
}

/** A robots.txt counts only at the root of its host. */
function searchAccessOf(folders: Folders): SearchAccess {
  const rules = new Map<string, RobotsRules>();
  for (const [root, address] of folders.roots) {
    try {
      if (pathOf(address) === '/')
        rules.set(originOf(address), parseRobots(readTextFile(join(root, 'robots.txt'), 'file'), GOOGLEBOT));
    } catch {
      // Without a readable robots.txt, no URL is known to be blocked.
    }
  }
  const [address = ''] = folders.roots.values();
  return {
    home: folders.documentAt(address),
    isBlocked: (url) => isBlockedBy(rules, url),
    soughtSitemaps: folders.hasWholeFolder,
  };
}

export const checkMode: Mode = {
  name: 'check',
  readsPages: true,
  takesTraffic: true,
  async gather(paths, context) {
    const { options } = context;
    if (options.changed_since !== undefined && options.update_baseline)
      throw new UserError('A baseline needs all findings. Leave out --changed-since to update it.');
    const folders = new Folders(paths, options);
    const roots = [...folders.roots.keys()];
    const change =
      options.changed_since === undefined
        ? undefined
        : await changeSince(options.changed_since, roots[0] ?? '.');
    const older = change && (await OlderFindings.in(change, roots, checkMode, context));
    const site = {
      hosts: Array.from(folders.roots.values(), (address) => new URL(address).host),
      subdomains: false,
      mappedOrigins: {},
    };
    const setup = { options, site, origins: [], paths };
    const workspace = await openWorkspace(setup, context);
    const work = new FolderCheck(folders, options, workspace);
    const unlinked = new UnlinkedFiles(folders, site, context, context.compare?.(site, workspace.secrets));
    work.findUnlinked = () => unlinked.choose(workspace.graph, work.isRedirected);
    const done = await execute(setup, context, workspace, work);
    unlinked.recordDead(done.graph);
    uncheckBuiltSections(done.graph, change?.removed ?? []);
    return {
      ...done,
      older,
      site,
      targets: paths,
      isSelection: !folders.hasWholeFolder,
      areSources: options.source,
      search: searchAccessOf(folders),
      isAllExcluded: work.isAllExcluded,
      builtPaths: paths,
      analyze: (facts) => analyzeSite(done.graph, site, facts, context),
      hints: (tally) => [...work.hints(), ...otherOriginHints(tally, 'check_names_other_origin')],
      documentAt: (url) => folders.documentAt(url),
    };
  },
};
