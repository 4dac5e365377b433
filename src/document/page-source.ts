import type { Extraction } from '../lint/links/found-link.js';
import { PageContext } from '../lint/links/link.js';
import type { Source } from '../lint/page-lint.js';
import { isHttp, parseAsBrowser } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import { positionsIn } from './extract/lines.js';
import { templateRegionsIn } from './extract/template-regions.js';

export type EditFor = typeof import('./extract/edit.js').editFor;

/** With `editFor`, suggestions also say how to change the file. */
export function sourceOf(text: string, editFor?: EditFor): Source {
  const positionOf = positionsIn(text);
  return {
    locate: (link, offset) => (link.written.start < 0 ? { line: null, column: null } : positionOf(offset)),
    isInTemplate: editFor && templateRegionsIn(text),
    edit(link, url, trims) {
      const edit = editFor?.(link, url, text, trims);
      if (!edit) return undefined;
      const { line: end_line, column: end_column } = positionOf(edit.end);
      const { line, column } = positionOf(edit.start);
      return { line, column, end_line, end_column, text: edit.text };
    },
  };
}

export function contextOf(site: Site, url: string, { base }: Extraction, encoding: string): PageContext {
  const parsed = base === undefined ? undefined : parseAsBrowser(base, url);
  if (!parsed || !isHttp(parsed)) return new PageContext(site, url, url, encoding);
  // Credentials in a base would be inherited by every link, and stored with them.
  parsed.username = parsed.password = '';
  return new PageContext(site, url, parsed.href, encoding);
}
