import type { Severity } from '../../../lint/rule-api/severity.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { characterName, describeCharacter, UNSEEN, visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import { SEVERITY_NAMES } from '../../phrases.js';
import type { DataPage } from '../data.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import { fragmentFor, type State } from '../state.js';

const UNSEEN_OR_SPACE = new RegExp(`(${UNSEEN.source}| )`, 'u');

export function badge(severity: Severity): Markup {
  return html`<span class="badge ${severity}">${SEVERITY_NAMES[severity]}</span>`;
}

/** A URL with each space, invisible or direction-changing character shown as a label. The label comes from CSS, so that copying gives the character. */
export function labelled(text: string): Content {
  return text
    .split(UNSEEN_OR_SPACE)
    .map((piece, index) =>
      index % 2 === 0
        ? piece
        : html`<span class="char" title="${describeCharacter(piece)}" data-name="${characterName(piece)}"
            ><span>${piece}</span></span
          >`,
    );
}

const CONTEXT = 300;

export function marked(url: string, [start, end]: [number, number] = [0, 0]): Markup {
  if (url === '') return html`<code>(empty)</code>`;
  const before = (start > CONTEXT ? '…' : '') + url.slice(Math.max(0, start - CONTEXT), start);
  const middle = end > start && html`<mark>${labelled(shorten(url.slice(start, end), CONTEXT))}</mark>`;
  return html`<code dir="ltr"
    >${labelled(before)}${middle}${labelled(shorten(url.slice(end), CONTEXT))}</code
  >`;
}

/** Isolates text from the site, so that right-to-left text cannot reorder the sentence around it. */
export function quoted(text: string): Markup {
  return html`<bdi>${visible(text)}</bdi>`;
}

/** A page's path as people read it: `/grüner-tee`. */
export function readablePath({ file, url }: DataPage): string {
  return visible(shorten(file ?? readableAddress(withoutOrigin(url)), 200));
}

/** Draws a count as a link to the list of the items that it counts. */
export function counter(total: number, noun: string, state: State): Markup {
  return html`<a data-count="${total}" href="${fragmentFor(state)}">${count(total, noun)}</a>`;
}

export function pageLink(page: DataPage): Markup {
  const address = page.title && html`<small class="on-paper">&nbsp;(${readablePath(page)})</small>`;
  return html`${linkTo(page.url, quoted(page.title ?? readablePath(page)))}${address}`;
}

export function pageWithPath(page: DataPage): Markup {
  return html`${linkTo(page.url, quoted(page.title ?? readablePath(page)))}${page.title && html`<small>${readablePath(page)}</small>`}`;
}

export function copyButton(text: string): Markup {
  return html`<button type="button" class="js" data-copy="${text}">Copy</button>`;
}

export interface TableOptions {
  /** Returns the link by which a column's header sorts the table, and the order that the table has by that column. */
  sorting?: (column: number) => { href: string; order?: 'ascending' | 'descending' } | undefined;
  /** The rows are details of an item, and not items of the view. */
  isInner?: boolean;
}

/** A header that starts with `#` heads a column of numbers. */
export function table(
  caption: string,
  headers: string[],
  rows: Content[][],
  { sorting, isInner }: TableOptions = {},
): Markup {
  const classOf = (column: number): string => (headers[column]?.startsWith('#') ? 'number' : '');
  const head = (header: string, column: number): Markup => {
    const [label, sort] = [header.replace('#', ''), sorting?.(column)];
    return html`<th scope="col" class="${classOf(column)}" ${sort?.order && html`aria-sort="${sort.order}"`}>
      ${sort ? html`<a data-stay data-key="sort ${column}" href="${sort.href}">${label}</a>` : label}
    </th>`;
  };
  return html`<div class="card scroll" tabindex="0" role="region" aria-label="Table: ${caption}">
    <table>
      <thead>
        <tr>
          ${headers.map(head)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (cells) =>
            html`<tr ${!isInner && html`data-item`}>
              ${cells.map((cell, column) => html`<td class="${classOf(column)}" data-label="${headers[column]?.replace('#', '')}"><div>${typeof cell === 'number' ? number(cell) : cell}</div></td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** Draws the bar as SVG, because the content security policy allows no style attributes. */
export function bar(share: number, tone: string): Markup {
  const width = share > 0 ? Math.max(1.5, share * 100).toFixed(1) : 0;
  return html`<svg class="bar ${tone}" aria-hidden="true">
    <rect width="${width}%" height="100%" rx="3" />
  </svg>`;
}

export function empty(text: string): Markup {
  return html`<p class="card empty">${text}</p>`;
}

/** Draws the note at the end of a list that says how many items are not shown, and where to find them. */
export function cut(notShown: number, notEmbedded: number, noun: string): Markup {
  return html`${
    notShown > 0 &&
    html`<p class="cut">
      ${count(notShown, `more ${noun}`)} in this file.
      <span class="no-js">Open it in a browser with JavaScript to see them.</span>
      <button type="button" class="js" data-more>Show more</button>
    </p>`
  }
  ${notEmbedded > 0 && html`<p class="cut">${count(notEmbedded, `more ${noun}`)} did not fit in this file. The JSON report has all.</p>`}`;
}
