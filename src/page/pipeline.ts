import { crc32 } from 'node:zlib';
import { headerLinks, headersSayNoindex } from '../extract/headers.js';
import { withRendered } from '../extract/html/rendered.js';
import { PageContext } from '../lint/link.js';
import { Linter } from '../lint/linter.js';
import type { RuleSet } from '../lint/rule-set.js';
import { gunzipped } from '../load/compression.js';
import { loadFile } from '../load/file.js';
import { Folders } from '../load/folder.js';
import { decode, maxBytes, type Loaded } from '../load/loaded.js';
import { Sources } from '../load/sources/sources.js';
import { failed } from '../model/answer.js';
import { causeOfError, maskedCause } from '../model/causes.js';
import type { Extraction } from '../model/link.js';
import type { Options } from '../model/options.js';
import type { Executor, PageResult, Task } from '../model/task.js';
import { shorten } from '../model/wording.js';
import { anatomyOf } from '../uri/anatomy.js';
import { PASSWORDS, type Mask } from '../uri/mask.js';
import { isHttp, parseAsBrowser, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import { loadRuleSet } from './load-rules.js';
import { essenceOf, hasSameWords, isChallenge, lookOf, movesOn, ownWords } from './looks.js';
import { originsNamedBy } from './named-origins.js';
import { contextOf, sourceOf, type EditFor } from './page-source.js';
import { createReader, type Reader } from './reader.js';
import { sessionsAmong } from './secrets/session-cookies.js';
import type { Setup } from './setup.js';
import { siteLinksOf } from './site-links.js';
import { resolveOnPage } from './targets.js';
import type { Web } from './web.js';

const LONGEST_TEXT = 120;

/** Gives the mask for a page, which also hides the sessions that its scripts were given. */
type MaskWith = (setByScripts?: string[]) => Mask;

function isSitemap(task: Task): boolean {
  return task.source === 'file'
    ? task.kind === 'sitemap'
    : task.expect === 'sitemap' || task.expect === 'guessed-sitemap';
}

/** The seam: one task in, one result out. Load, extract, lint. */
export class Pipeline implements Executor {
  readonly #options: Options;
  readonly #site: Site;
  readonly #linter: Linter;
  readonly #read: Reader;
  readonly #web: Web | undefined;
  readonly #editFor: EditFor | undefined;
  readonly #sources: Sources | undefined;
  readonly #isPlan: boolean;

  private constructor(setup: Setup, linter: Linter, read: Reader, web?: Web, editFor?: EditFor) {
    this.#editFor = editFor;
    this.#sources =
      setup.options.source && setup.paths ? new Sources(new Folders(setup.paths, setup.options)) : undefined;
    this.#options = setup.options;
    this.#isPlan = setup.plan !== undefined;
    this.#site = new Site(setup.site);
    this.#linter = linter;
    this.#read = read;
    this.#web = web;
  }

  /** `ruleSet` spares loading the rules again, and is the only way in for a program's rule objects. */
  static async create(setup: Setup, ruleSet?: RuleSet, signal?: AbortSignal): Promise<Pipeline> {
    const { options, origins } = setup;
    const linter = new Linter(ruleSet ?? (await loadRuleSet(options)), { cache: options.cache });
    const read = createReader(options, { signal, areSources: options.source && origins.length === 0 });
    if (origins.length === 0)
      return new Pipeline(setup, linter, read, undefined, (await import('../extract/edit.js')).editFor);
    return new Pipeline(setup, linter, read, await (await import('./web.js')).openWeb(setup));
  }

  async run(task: Task): Promise<PageResult> {
    if (task.source === 'file')
      return this.#examine(task, await loadFile(task, this.#options.limits), () => PASSWORDS);
    if (!this.#web) throw new Error('This pipeline reads files only.');
    const { load, redactor } = this.#web;
    const { sessions: known = [] } = task;
    const url = redactor.with(known).reveal(task.url);
    const loaded = await load({ ...task, url });
    const sessions = sessionsAmong(loaded.setCookies ?? [], url);
    const result = await this.#examine({ ...task, url }, loaded, (setByScripts = []) =>
      redactor.with([...known, ...sessions, ...sessionsAmong(setByScripts, url)]),
    );
    const { setCookies, retryAfterMs } = loaded;
    return Object.assign(result, {
      setCookies,
      retryAfterMs,
      sessions: sessions.length > 0 ? sessions : undefined,
    });
  }

  async close(): Promise<void> {
    await this.#web?.close();
  }

  /** One bad page never ends a run. */
  async #examine(task: Task, loaded: Loaded, maskWith: MaskWith): Promise<PageResult> {
    let result: PageResult;
    try {
      result =
        loaded.answer.outcome === 'redirected'
          ? this.#examineRedirect(task.url, loaded, maskWith())
          : await this.#examineDocument(task, loaded, maskWith);
    } catch (error) {
      result = { answer: { ...loaded.answer, outcome: 'failed', cause: causeOfError(error, 'unreadable') } };
    }
    const { answer } = result;
    if (answer.cause?.code === 'too_large' && isSitemap(task))
      result.verdict = this.#linter.lintLinks(new PageContext(this.#site, task.url), [], sourceOf(''), {
        kind: 'sitemap',
        bytes: maxBytes(this.#options.limits) + 1,
      });
    answer.cause &&= maskedCause(answer.cause, maskWith());
    return this.#isPlan ? { answer, words: result.words, robots: result.robots } : result;
  }

  #addressOf(url: URL | undefined, mask: Mask): ResolvedUrl | undefined {
    return url && isHttp(url)
      ? (mask.text(this.#site.target(url) ?? requestUrl(url)) as ResolvedUrl)
      : undefined;
  }

  #examineRedirect(url: string, { answer, headers = {} }: Loaded, mask: Mask): PageResult {
    const links = headerLinks(headers);
    const verdict = this.#linter.lintLinks(
      contextOf(this.#site, url, { links }, 'UTF-8', mask),
      links,
      sourceOf(''),
    );
    const location = parseAsBrowser(links[0]?.written.text ?? '', url);
    const fragment = location?.href.includes('#') ? mask.text(location.hash.slice(1)) : undefined;
    const isInsecure = (location && this.#site.isDowngrade(url, location)) || undefined;
    return {
      answer: { ...answer, location: this.#addressOf(location, mask), fragment, isInsecure },
      verdict,
    };
  }

  async #examineDocument(
    task: Task,
    { answer, document, render, headers = {} }: Loaded,
    maskWith: MaskWith,
  ): Promise<PageResult> {
    if (!document) return { answer };
    const { url } = task;
    const { kind, charset, path } = document;
    const bytes = kind === 'sitemap' ? await gunzipped(document.bytes, this.#options.limits) : document.bytes;
    const { text, encoding, isMisread } = decode({ kind, bytes, charset });
    const file = task.source === 'file' ? this.#sources?.fileAt(task) : undefined;
    const served = await this.#read(kind, text, path, file?.slugs);
    if (!served)
      return { answer: { ...answer, outcome: 'present', kind: undefined, cause: { code: 'not_sitemap' } } };
    const rendered = await render?.(encoding);
    const extraction = rendered
      ? withRendered(served, (await this.#read(kind, rendered.html)) ?? served, rendered.leavesFor)
      : served;
    // An app serves one shell at every address, so only what it renders tells its pages apart.
    const content = rendered?.html ?? bytes;

    const mask = maskWith(rendered?.setCookies);
    // Masked first: a secret that is cut in two would no longer be found.
    const shown = (words: string | undefined): string | undefined =>
      words && shorten(mask.text(words), LONGEST_TEXT);
    for (const link of extraction.links) link.text = shown(link.text);
    const misread = isMisread
      ? extraction.links.filter(({ written }) => /[^\0-\x7f]/.test(written.text))
      : [];
    for (const link of misread) link.isMisread = true;

    const inHeaders = headerLinks(headers);
    const links = inHeaders.length === 0 ? extraction.links : [...inHeaders, ...extraction.links];
    const page = contextOf(this.#site, url, extraction, encoding, mask);
    const source = sourceOf(text, this.#editFor);
    const canonical = links.find(({ role, isInBody }) => role === 'canonical' && !isInBody);
    const canonicalUrl = canonical && resolveOnPage(canonical.written.text, page, encoding);
    const ids = file?.isLayout
      ? undefined
      : idsOf({ ...extraction, links }, rendered !== undefined, isMisread);
    const html = rendered?.html ?? text;
    const isPage = task.source === 'http' && kind === 'html';
    const look = isPage ? lookOf(extraction, page, html) : undefined;
    const leadsNowhere = isPage && (look ? look !== 'login' : links.length === 0);
    if (leadsNowhere && isChallenge(extraction, html, answer.status, this.#options.challenge_markers))
      return { answer: { ...answer, ...failed({ code: 'challenge' }) } };
    const anatomy = isPage ? anatomyOf(url) : undefined;
    const missingWords = isPage ? task.missingWords : undefined;
    // What a Markdown file links to exists only once the site is built.
    const follows = kind !== 'markdown' || this.#options.markdown_targets || file !== undefined;
    const siteLinks = siteLinksOf({ links, ids }, page, {
      encoding,
      source,
      follows,
      keepsOtherSites: this.#options.external,
      findSource: file?.find,
    });
    return {
      answer: Object.assign(answer, {
        title: shown(extraction.title),
        canonical: this.#addressOf(canonicalUrl, mask),
        noindex: extraction.noindex || headersSayNoindex(headers) || undefined,
        digest: `${content.length}:${crc32(content)}`,
        essence: anatomy && essenceOf(extraction, html, anatomy),
        looksLike: rendered?.failure ?? look,
        isLikeMissing: missingWords && hasSameWords(html, url, missingWords),
      }),
      verdict: Object.assign(
        this.#linter.lintLinks(page, links, source, file ? undefined : { kind, bytes: bytes.length }),
        {
          misread: misread.length || undefined,
          unresolved: file && (siteLinks.unresolved ?? 0) + (extraction.templated ?? 0),
          namedOrigins: originsNamedBy(links, page),
        },
      ),
      links: siteLinks,
      ids: ids?.map(mask.text),
      withheld: rendered?.withheld.map(({ url, hazard }) => ({ url: mask.text(url) as ResolvedUrl, hazard })),
      words: isPage && task.expect === 'probe' ? ownWords(mask.text(html), url) : undefined,
      robots: kind === 'robots' ? mask.text(text) : undefined,
    };
  }
}

/** None where a visitor sees other ids than we do: a script fills the page, it moves on, or its bytes are misread. */
function idsOf(extraction: Extraction, isRendered: boolean, isMisread: boolean): string[] | undefined {
  const { ids, links, hasScript } = extraction;
  const isShell = hasScript && !isRendered && !links.some(({ element }) => element === 'a');
  const isUnknown = isShell || movesOn(extraction) || (isMisread && ids?.some((id) => /[^\0-\x7f]/.test(id)));
  return isUnknown ? undefined : ids;
}
