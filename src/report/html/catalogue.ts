import type { Page } from '../../model/report.js';
import type { Data, DataJob } from './data.js';
import type { Filters } from './state.js';

export interface Spot {
  page: Page;
  line: number;
  column: number;
}

/** `/blog/a?b` for an address of any host. */
export function withoutOrigin(url: string): string {
  return url.replace(/^https?:\/\/[^/]+/, '');
}

export function nameOf({ file, url }: Page): string {
  return file ?? url;
}

function commonFolder(paths: string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, '') ?? '/';
  for (const path of paths) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/?$/, '');
  return folder;
}

/** The embedded data, with what views need to look things up and to filter. */
export class Catalogue {
  readonly data: Data;
  /** The jobs that the reader has ticked off, by their index. */
  readonly done = new Set<number>();
  readonly #sections: string[];
  readonly #sectionsOfJobs: Set<string>[];
  readonly #jobsOfPages: number[][];
  #lowerCase: { jobs: string[]; pages: string[] } | undefined;

  constructor(data: Data) {
    this.data = data;
    const paths = data.pages.map(({ url }) => withoutOrigin(url).split('?', 1)[0] ?? '');
    const root = commonFolder(
      paths.filter(
        (_, index) => data.pages[index]?.kind === 'html' && data.pages[index].outcome === 'checked',
      ),
    );
    this.#sections = paths.map((path) => {
      const top = path.startsWith(root) ? root : '/';
      return top + (/^[^/]*\//.exec(path.slice(top.length))?.[0] ?? '');
    });
    this.#jobsOfPages = data.pages.map(() => []);
    this.#sectionsOfJobs = data.jobs.map((job, index) => {
      const pages = new Set(job.places.filter((_, position) => position % 3 === 0));
      for (const page of pages) this.#jobsOfPages[page]?.push(index);
      return new Set(Array.from(pages, (page) => this.#sections[page] ?? ''));
    });
  }

  spotsOf({ places }: DataJob, limit = Infinity): Spot[] {
    const spots: Spot[] = [];
    for (let at = 0; at < places.length && spots.length < limit; at += 3) {
      const [index = 0, line = 0, column = 0] = places.slice(at, at + 3);
      const page = this.data.pages[index];
      if (page) spots.push({ page, line, column });
    }
    return spots;
  }

  sectionsOf(job: number): Iterable<string> {
    return this.#sectionsOfJobs[job] ?? [];
  }

  jobsOn(page: number): number[] {
    return this.#jobsOfPages[page] ?? [];
  }

  /** Indexes of the jobs that pass every filter. */
  jobs({ q = '', severity, code, section, audience, status, page }: Filters): number[] {
    const needle = q.trim().toLowerCase();
    const viaPages =
      needle === '' ? undefined : new Set(this.#pagesWith(needle).flatMap((index) => this.jobsOn(index)));
    const onPage =
      page === undefined
        ? undefined
        : new Set(this.jobsOn(this.data.pages.findIndex((candidate) => nameOf(candidate) === page)));
    return this.data.jobs.flatMap((job, index) => {
      const passes =
        (!severity || job.severity === severity) &&
        (!audience || job.audience === audience) &&
        (!code || job.problems.some((problem) => problem.code === code)) &&
        (!section || this.#sectionsOfJobs[index]?.has(section)) &&
        (!status || status === job.link.baseline || status === (this.done.has(index) ? 'done' : 'open')) &&
        (onPage?.has(index) ?? true) &&
        (!viaPages || viaPages.has(index) || this.#searchable().jobs[index]?.includes(needle));
      return passes ? [index] : [];
    });
  }

  /** Indexes of the pages that match the search and the section. */
  pages({ q = '', section }: Filters): number[] {
    const found = q.trim() === '' ? [...this.data.pages.keys()] : this.#pagesWith(q.trim().toLowerCase());
    return section ? found.filter((index) => this.#sections[index] === section) : found;
  }

  #pagesWith(needle: string): number[] {
    return this.#searchable().pages.flatMap((text, index) => (text.includes(needle) ? [index] : []));
  }

  #searchable(): { jobs: string[]; pages: string[] } {
    const { jobs, pages, codes } = this.data;
    const textOf = (...parts: (string | undefined)[]): string => parts.join('\n').toLowerCase();
    return (this.#lowerCase ??= {
      jobs: jobs.map(({ link, suggestion, problems }) =>
        textOf(
          link.url,
          link.text,
          suggestion?.url,
          ...problems.flatMap(({ code }) => [code, codes[code]?.title]),
        ),
      ),
      pages: pages.map(({ url, file, title, cause }) => textOf(url, file, title, cause)),
    });
  }
}
