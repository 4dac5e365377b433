import { crc32 } from 'node:zlib';
import { headerLinks } from '../extract/headers.js';
import { withRendered } from '../extract/rendered.js';
import { Linter } from '../lint/linter.js';
import { loadFile } from '../load/file.js';
import { decode, gunzipped, type Loaded } from '../load/loaded.js';
import { messageOf, Refusal } from '../model/errors.js';
import type { Extraction } from '../model/link.js';
import type { Options } from '../model/options.js';
import type { Executor, PageResult, Task } from '../model/task.js';
import { maskPasswords } from '../uri/mask.js';
import { isHttp, parseAsBrowser, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { Site, type SiteDefinition } from '../uri/site.js';
import { contextOf, sourceOf, type EditFor } from './page-source.js';
import { createReader, type Reader } from './reader.js';
import { loadRuleSet, plainUrlsOf } from './rule-set.js';
import { resolveOnPage, siteLinksOf } from './site-links.js';
import type { Web } from './web.js';

/** All that an executor needs. Plain JSON. */
export interface Setup {
  options: Options;
  site: SiteDefinition;
  /** The origins that get the secrets. Only a crawl has any. */
  origins: string[];
}

/** The seam: one task in, one result out. Load, extract, lint. */
export class Pipeline implements Executor {
  readonly #options: Options;
  readonly #site: Site;
  readonly #linter: Linter;
  readonly #read: Reader;
  readonly #web: Web | undefined;
  readonly #editFor: EditFor | undefined;

  private constructor(setup: Setup, linter: Linter, read: Reader, web?: Web, editFor?: EditFor) {
    this.#editFor = editFor;
    this.#options = setup.options;
    this.#site = new Site(setup.site);
    this.#linter = linter;
    this.#read = read;
    this.#web = web;
  }

  static async create(setup: Setup): Promise<Pipeline> {
    const { options, origins } = setup;
    const linter = new Linter(await loadRuleSet(options), {
      cache: options.cache,
      plain: plainUrlsOf(options),
    });
    const read = await createReader(options);
    if (origins.length === 0)
      return new Pipeline(setup, linter, read, undefined, (await import('../extract/edit.js')).editFor);
    return new Pipeline(setup, linter, read, await (await import('./web.js')).openWeb(setup));
  }

  async run(task: Task): Promise<PageResult> {
    if (task.source === 'file') return this.#examine(task.url, await loadFile(task, this.#options.limits));
    if (!this.#web) throw new Error('This pipeline reads files only.');
    const { load, redactor } = this.#web;
    if (redactor.isEmpty) return this.#examine(task.url, await load(task));
    const url = redactor.reveal(task.url);
    const result = await this.#examine(url, await load({ ...task, url }));
    return { ...redactor.hide(result), setCookies: result.setCookies };
  }

  async close(): Promise<void> {
    await this.#web?.close();
  }

  /** One bad page never ends a run. */
  async #examine(url: string, loaded: Loaded): Promise<PageResult> {
    try {
      return loaded.answer.outcome === 'redirected'
        ? this.#examineRedirect(url, loaded)
        : await this.#examineDocument(url, loaded);
    } catch (error) {
      const cause = error instanceof Refusal ? error.message : `it could not be read: ${messageOf(error)}`;
      return { ...loaded.answer, outcome: 'failed', cause };
    }
  }

  #addressOf(url: URL | undefined): ResolvedUrl | undefined {
    return url && isHttp(url)
      ? (maskPasswords(this.#site.target(url) ?? requestUrl(url)) as ResolvedUrl)
      : undefined;
  }

  #examineRedirect(url: string, { answer, headers = {} }: Loaded): PageResult {
    const links = headerLinks(headers);
    const verdict = this.#linter.lintLinks(
      contextOf(this.#site, url, { links }, 'UTF-8'),
      links,
      sourceOf(''),
    );
    const location = parseAsBrowser(links[0]?.written.text ?? '', url);
    return {
      ...answer,
      verdict,
      location: this.#addressOf(location),
    };
  }

  async #examineDocument(
    url: string,
    { answer, document, render, headers = {} }: Loaded,
  ): Promise<PageResult> {
    if (!document) return answer;
    const { kind, charset } = document;
    const bytes = kind === 'sitemap' ? await gunzipped(document.bytes, this.#options.limits) : document.bytes;
    const { text, encoding } = decode({ kind, bytes, charset });
    const served = await this.#read(kind, text);
    if (!served) return { ...answer, outcome: 'present', kind: undefined, cause: 'it is not a sitemap' };
    const rendered = await render?.(encoding);
    const extraction = rendered
      ? withRendered(served, (await this.#read(kind, rendered.html)) ?? served, rendered.leavesFor)
      : served;
    // An app serves one shell at every address, so only what it renders tells its pages apart.
    const content = rendered?.html ?? bytes;

    const inHeaders = headerLinks(headers);
    const links = inHeaders.length === 0 ? extraction.links : [...inHeaders, ...extraction.links];
    const page = contextOf(this.#site, url, extraction, encoding);
    const source = sourceOf(text, this.#editFor);
    const canonical = links.find(({ role }) => role === 'canonical');
    const canonicalUrl = canonical && resolveOnPage(canonical.written.text, page, encoding);
    return {
      outcome: 'checked',
      kind,
      status: answer.status,
      setCookies: answer.setCookies,
      title: extraction.title,
      canonical: this.#addressOf(canonicalUrl),
      digest: `${content.length}:${crc32(content)}`,
      looksLike: looksOf(extraction),
      verdict: this.#linter.lintLinks(page, links, source),
      // What a Markdown file links to exists only once the site is built.
      links:
        kind === 'markdown' && !this.#options.markdown_targets
          ? undefined
          : siteLinksOf(links, page, encoding, source),
      withheld: rendered?.withheld.filter(({ url }) => maskPasswords(url) === url),
      robots: kind === 'robots' ? text : undefined,
    };
  }
}

function looksOf({ hasPasswordField, looksLikeShell }: Extraction): PageResult['looksLike'] {
  if (hasPasswordField) return 'login';
  return looksLikeShell ? 'shell' : undefined;
}
