import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Options } from '../config/options.js';
import type { Extraction, FoundLink, UrlHeaders } from '../lint/links/found-link.js';
import { PageContext } from '../lint/links/link.js';
import { RELATION_ROLES } from '../lint/links/roles.js';
import type { Linter } from '../lint/linter.js';
import type { Source } from '../lint/page-lint.js';
import type { Measured } from '../lint/search/signals.js';
import { shorten } from '../messages/wording.js';
import { maskPasswords } from '../secrets/passwords.js';
import { sessionsAmong } from '../secrets/session-cookies.js';
import { isHttp, parseAsBrowser, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import { checksumOf, failed, type Answer } from './answer.js';
import { blockSignalOf, isChallenge, movesOn } from './content/block-signals.js';
import { contentOf } from './content/fingerprint.js';
import { headerLinks, headersSayNoindex } from './extract/headers.js';
import { withRendered } from './extract/html/rendered.js';
import { originsNamedBy } from './links/named-origins.js';
import { siteLinksOf } from './links/site-links.js';
import { resolveOnPage } from './links/targets.js';
import { gunzipped } from './load/compression.js';
import { Folders, isSource } from './load/folder.js';
import { decode, maxBytes, type Decoded, type Loaded } from './load/loaded.js';
import { contextOf, sourceOf, type EditFor } from './page-source.js';
import type { Reader } from './reader.js';
import type { Setup } from './setup.js';
import type { SourceFile, Sources } from './sources/sources.js';
import type { FileTask, PageResult, SiteLinks, Task } from './task.js';

const LONGEST_TEXT = 120;

/** A password is masked before its text is shortened, since half of one cannot be recognised. */
function shown(words: string | undefined): string | undefined {
  return words && shorten(maskPasswords(words), LONGEST_TEXT);
}

/**
 * Returns the page's ids, or undefined if a visitor may see different ones. That happens when a script fills the
 * page, when the page redirects, or when its ids could not be decoded.
 */
function idsOf(extraction: Extraction, isRendered: boolean, isMisread: boolean): string[] | undefined {
  const { ids, links, hasScript } = extraction;
  const isShell = hasScript && !isRendered && !links.some(({ element }) => element === 'a');
  const isUnknown = isShell || movesOn(extraction) || (isMisread && ids?.some((id) => /[^\0-\x7f]/.test(id)));
  return isUnknown ? undefined : ids;
}

/** A document that has been read. */
interface Read {
  extraction: Extraction;
  page: PageContext;
  source: Source;
  decoded: Decoded;
  measured: Measured;
  ids: string[] | undefined;
  file: SourceFile | undefined;
}

/** Turns a loaded document into a page result: it extracts the links, lints them, and gathers those to the site. */
export class Examiner {
  readonly #options: Options;
  readonly #site: Site;
  readonly #linter: Linter;
  readonly #read: Reader;
  readonly #editFor: EditFor | undefined;
  readonly #paths: string[] | undefined;
  #sources: Promise<Sources> | undefined;
  /** This is false for a redirect plan, where only the answers matter and nothing is linted. */
  readonly #lints: boolean;

  constructor({ options, site, paths, plan }: Setup, linter: Linter, read: Reader, editFor?: EditFor) {
    this.#options = options;
    this.#site = new Site(site);
    this.#linter = linter;
    this.#read = read;
    this.#editFor = editFor;
    this.#paths = paths;
    this.#lints = plan === undefined;
  }

  /** Lints a sitemap that is too large to read. All that is known about it is that it exceeds the size limit. */
  oversizedSitemap(url: string): PageResult['lintResult'] {
    const measured: Measured = { kind: 'sitemap', bytes: maxBytes(this.#options.limits) + 1 };
    return this.#linter.lintLinks(new PageContext(this.#site, url), [], sourceOf(''), measured);
  }

  redirect(url: string, { answer, headers = {} }: Loaded): PageResult {
    const links = headerLinks(headers);
    const lintResult = this.#lints
      ? this.#linter.lintLinks(contextOf(this.#site, url, { links }, 'UTF-8'), links, sourceOf(''))
      : undefined;
    return {
      answer: { ...answer, ...this.#hopTo(parseAsBrowser(links[0]?.written.text ?? '', url), url) },
      lintResult,
    };
  }

  async document(task: Task, { answer, document, render, headers = {} }: Loaded): Promise<PageResult> {
    const { url } = task;
    if (!document) return this.#download(url, answer, headers);
    const { kind, charset, path } = document;
    const bytes = kind === 'sitemap' ? await gunzipped(document.bytes, this.#options.limits) : document.bytes;
    const decoded = decode({ kind, bytes, charset });
    const { text, encoding, isMisread } = decoded;
    const file =
      task.source === 'file' && isSource(kind, this.#options) ? await this.#sourceFileOf(task) : undefined;
    const served = await this.#read(kind, text, path, file?.flavor);
    if (!served)
      return { answer: { ...answer, outcome: 'present', kind: undefined, reason: { code: 'not_sitemap' } } };

    const rendered = await render?.(encoding);
    const inText = rendered
      ? withRendered(served, (await this.#read(kind, rendered.html)) ?? served, rendered.leavesFor)
      : served;
    const inHeaders = headerLinks(headers);
    const extraction =
      inHeaders.length === 0 ? inText : { ...inText, links: [...inHeaders, ...inText.links] };
    const page = contextOf(this.#site, url, extraction, encoding);
    const html = rendered?.html ?? text;
    const isPage = task.source === 'http' && kind === 'html';
    const print = isPage ? contentOf(html, inText.links, url, task.expect === 'probe') : undefined;
    const signal = print && blockSignalOf(inText, page, print.content);
    const leadsNowhere = isPage && (signal ? signal !== 'login' : extraction.links.length === 0);
    if (leadsNowhere && isChallenge(inText, html, answer.status, this.#options.challenge_markers))
      return { answer: { ...answer, ...failed({ code: 'challenge' }) } };

    // An app serves one shell at every address, so only what it renders tells its pages apart.
    const content = rendered?.html ?? bytes;
    const canonical = extraction.links.find(({ role, isInBody }) => role === 'canonical' && !isInBody);
    const isUnsettled = rendered?.isSettled === false;
    const result: PageResult = {
      answer: Object.assign(answer, {
        title: shown(extraction.title),
        canonical: this.#addressOf(canonical && resolveOnPage(canonical.written.text, page, encoding)),
        noindex: extraction.noindex || headersSayNoindex(headers) || undefined,
        nofollow: extraction.nofollow || undefined,
        checksum: task.source === 'http' ? checksumOf(content) : undefined,
        contentHash: print?.hash,
        signal: rendered?.lacksData || rendered?.isCallRefused || isUnsettled ? 'no_data' : signal,
        reason: isUnsettled ? { code: 'not_settled' } : undefined,
        isCallRefused: rendered?.isCallRefused,
        fragments: file?.flavor.fragments,
      } satisfies Partial<Answer>),
      withheld: rendered?.withheld,
      sessions: rendered && sessionsAmong(rendered.setCookies, url),
      content: print?.content,
      robots: kind === 'robots' ? text : undefined,
    };
    Object.assign(answer, this.#refreshOf(task, answer, extraction, page));
    if (!this.#lints) return result;
    const ids =
      file?.isPart || isUnsettled || (signal === 'empty' && !extraction.ids?.length)
        ? undefined
        : idsOf(extraction, rendered !== undefined, isMisread);
    const source = sourceOf(text, this.#editFor);
    const measured = { kind, bytes: bytes.length, namespace: extraction.namespace };
    return Object.assign(
      result,
      await this.#lint({ extraction, page, source, decoded, measured, ids, file }),
    );
  }

  /** A file such as a PDF speaks to search engines through its headers. If they name any URL, it counts as a checked document. */
  async #download(url: string, given: Answer, headers: UrlHeaders): Promise<PageResult> {
    const answer = headersSayNoindex(headers) ? { ...given, noindex: true } : given;
    const links = headerLinks(headers).filter(({ role }) => RELATION_ROLES.includes(role));
    if (links.length === 0) return { answer };
    const page = contextOf(this.#site, url, { links }, 'UTF-8');
    const named = links.find(({ role }) => role === 'canonical');
    const canonical = this.#addressOf(named && page.resolve(named.written.text, named));
    if (!this.#lints) return { answer: { ...answer, canonical } };
    const read = { extraction: { links }, page, source: sourceOf(''), ids: undefined, file: undefined };
    return {
      answer: {
        outcome: 'checked',
        kind: 'asset',
        status: answer.status,
        noindex: answer.noindex,
        canonical,
      },
      ...(await this.#lint({
        ...read,
        decoded: { text: '', encoding: 'UTF-8', isMisread: false },
        measured: { kind: 'asset', bytes: 0 },
      })),
    };
  }

  async #lint({
    extraction,
    page,
    source,
    decoded: { encoding, isMisread },
    measured,
    ids,
    file,
  }: Read): Promise<Omit<PageResult, 'answer'>> {
    const reading = {
      encoding,
      source,
      keepsExternal: this.#options.external,
      findSource: file?.find,
      isFolder: this.#paths !== undefined,
    };
    const lintsTemplates = measured.kind === 'markdown' && this.#options.markdown_templates;
    const mayHoldTemplates = measured.kind === 'markdown' || file !== undefined;
    const lint = this.#linter.open(page, source);
    let misread = 0;
    let namedOrigins: Record<string, number> | undefined;
    const take = (links: FoundLink[]): SiteLinks => {
      for (const link of links) {
        link.text = shown(link.text);
        if (!isMisread || link.carrier === 'header' || !/[^\0-\x7f]/.test(link.written.text)) continue;
        link.isMisread = true;
        misread++;
      }
      const linted = mayHoldTemplates
        ? links.filter(({ isTemplate, tag }) => !isTemplate || (lintsTemplates && !tag))
        : links;
      lint.add(linted, file ? undefined : measured);
      namedOrigins = originsNamedBy(linted, page, namedOrigins);
      return siteLinksOf({ links: file ? links : linted, ids }, page, reading);
    };
    const links = take(extraction.links);
    let moreLinks: string[] | undefined;
    for (const part of extraction.more ?? []) {
      (moreLinks ??= []).push(JSON.stringify(take(part)));
      await nextTurn();
    }
    const lintResult = Object.assign(lint.result(), {
      misread: misread || undefined,
      namedOrigins,
    });
    return { lintResult, links, moreLinks, ids };
  }

  #hopTo(location: URL | undefined, from: string): Partial<Answer> {
    const fragment = location?.href.includes('#') ? location.hash.slice(1) : undefined;
    const isInsecure = (location && this.#site.isDowngrade(from, location)) || undefined;
    return { location: this.#addressOf(location), fragment, isInsecure };
  }

  /** An instant refresh to another URL is a redirect. A file that holds one is still checked, since it can be edited. */
  #refreshOf(
    { source, url }: Task,
    { status }: Answer,
    { links }: Extraction,
    page: PageContext,
  ): Partial<Answer> {
    const link = links.find(({ isInstant }) => isInstant);
    const hop = link && this.#hopTo(page.resolve(link.written.text, link), url);
    if (hop?.location === undefined || hop.location === url) return {};
    if (source === 'file') return { refreshesTo: hop.location };
    return status === 200
      ? { ...hop, outcome: 'redirected', signal: undefined, noindex: undefined, canonical: undefined }
      : {};
  }

  /** The code for sources is loaded only when one is met, since most runs have none. */
  async #sourceFileOf(task: FileTask): Promise<SourceFile> {
    this.#sources ??= import('./sources/sources.js').then(
      ({ Sources }) => new Sources(new Folders(this.#paths ?? [], this.#options), this.#options),
    );
    return (await this.#sources).fileAt(task);
  }

  #addressOf(url: URL | undefined): ResolvedUrl | undefined {
    return url && isHttp(url) ? (this.#site.target(url) ?? requestUrl(url)) : undefined;
  }
}
