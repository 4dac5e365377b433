import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import QuickLRU from 'quick-lru';
import { relativePath } from '../../disk/paths.js';
import { positionsIn } from '../../document/extract/lines.js';
import { OptionError } from '../../errors.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { StoredFinding } from '../../lint/result.js';
import type { Occurrence } from '../../lint/schema.js';
import { addTo, increment } from '../../maps.js';
import { hint, type Hint } from '../../messages/hints.js';
import { count } from '../../messages/wording.js';
import { compareText, detached } from '../../strings.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathOf } from '../../uri/resolve.js';
import { resultsOf } from '../page-results.js';
import { certainMatches, type Match } from './certainty.js';
import { sourceFilesIn } from './source-files.js';
import { endsWith, outlineOfLink, plainKey, routeOf, spellingsIn } from './spellings.js';

const MOST_MATCHES = 5000;
const REMEMBERED_URLS = 1000;

function isLocatable(occurrence: Occurrence): boolean {
  return occurrence.carrier === 'text' && occurrence.url !== '';
}

function byPosition(a: Match, b: Match): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
}

/** Finds where the faulty URLs are written in a folder of sources. */
export class Locator {
  readonly #folder: string;
  /** `#pages` and `#exact` are keyed by a URL's `plainKey`. */
  readonly #pages = new Map<string, number>();
  readonly #exact = new Map<string, Match[]>();
  /** The source links that a generator may have rewritten into a URL, keyed by the URL's `outlineOfLink`. */
  readonly #rewritten = new Map<string, Match[]>();
  readonly #recent = new QuickLRU<string, Match[]>({ maxSize: REMEMBERED_URLS });
  readonly #unlocated = new Set<string>();

  constructor(folder: string) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new OptionError(['locate_in'], `there is no folder ${folder}.`);
    this.#folder = folder;
  }

  /** Reads each source once. `built` are the paths of the build and the reports. */
  async search(graph: SiteGraph, built: string[], signal?: AbortSignal): Promise<void> {
    for (const id of graph.entryIds()) this.#seek(resultsOf(graph.documents, id).findings);
    this.#rewritten.delete('');
    if (this.#exact.size === 0) return;
    for (const { path, text } of sourceFilesIn(
      this.#folder,
      built.map((path) => resolve(path)),
    )) {
      this.#read(path, text);
      await nextTurn();
      if (!signal?.aborted) continue;
      // When only some of the sources have been read, no match is certain.
      this.#exact.clear();
      this.#rewritten.clear();
      return;
    }
  }

  /** Fills in `written_in`. */
  locate(pageUrl: string, findings: StoredFinding[]): void {
    for (const { occurrences, severity } of findings) {
      const byUrl = new Map<string, Occurrence[]>();
      for (const link of occurrences.filter(isLocatable)) addTo(byUrl, link.url, link);
      for (const [url, links] of byUrl) {
        const plain = plainKey(url);
        const matches = this.#matchesOf(plain, links[0]?.resolved ?? url);
        const pagePath = decodeLeniently(pathOf(pageUrl));
        const certain = certainMatches(links, matches, pagePath, this.#pages.get(plain) ?? 1);
        for (const [index, link] of links.entries()) {
          const match = certain[index];
          if (!match && severity !== 'info') this.#unlocated.add(url);
          if (!match) continue;
          const offset = match.text === url ? (link.span?.[0] ?? 0) : 0;
          link.written_in = { file: match.file, line: match.line, column: match.column + offset };
        }
      }
    }
  }

  hints(): Hint[] {
    const { size } = this.#unlocated;
    return size === 0 ? [] : [hint('not_located', { urls: count(size, 'URL'), folder: this.#folder })];
  }

  #seek(findings: StoredFinding[]): void {
    const links = findings.flatMap(({ occurrences }) => occurrences.filter(isLocatable));
    for (const plain of new Set(links.map(({ url }) => plainKey(url)))) {
      increment(this.#pages, plain);
      this.#exact.set(plain, []);
      this.#rewritten.set(outlineOfLink(plain).key, []);
    }
  }

  #read(file: string, source: string): void {
    const route = routeOf(relativePath(this.#folder, file));
    const locate = positionsIn(source);
    const taken = new Map<Match[], Set<number>>();
    for (const { text, start, isLink } of spellingsIn(source)) {
      const plain = plainKey(text);
      for (const matches of [
        this.#exact.get(plain),
        isLink ? this.#rewritten.get(outlineOfLink(plain).key) : undefined,
      ]) {
        if (!matches || matches.length >= MOST_MATCHES || taken.get(matches)?.has(start)) continue;
        taken.set(matches, (taken.get(matches) ?? new Set<number>()).add(start));
        const isVague = !isLink && !/[/.].../.test(plain);
        matches.push({ file, ...locate(start), text: detached(text), isVague, route });
      }
    }
  }

  #matchesOf(plain: string, resolved: string): Match[] {
    const key = `${plain}\n${resolved}`;
    let matches = this.#recent.get(key);
    if (matches) return matches;
    const target = outlineOfLink(plainKey(resolved)).route;
    const rewritten = (this.#rewritten.get(outlineOfLink(plain).key) ?? []).filter(
      ({ text }) => !/^[a-z]+:\/\//i.test(text) && endsWith(target, outlineOfLink(plainKey(text)).route),
    );
    matches = [...(this.#exact.get(plain) ?? []), ...rewritten]
      .sort(byPosition)
      .filter((match, index, all) => index === 0 || byPosition(match, all[index - 1] as Match) !== 0);
    this.#recent.set(key, matches);
    return matches;
  }
}
