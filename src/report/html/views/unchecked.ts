import { count } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import type { Catalogue } from '../catalogue.js';
import { html, linkTo, type Content } from '../markup.js';
import type { State } from '../state.js';
import { cut, marked, pageLink, table } from './parts.js';
import type { Tab } from './view.js';

interface Gap {
  /** This is a function so that only the rows that are shown get drawn. */
  what: () => Content;
  outcome: 'failed' | 'skipped' | 'unverified' | 'unreadable' | 'checked';
  cause: string;
  linkedFrom?: string;
}

const OUTCOMES: Record<Gap['outcome'], string> = {
  failed: 'Failed',
  skipped: 'Skipped',
  checked: 'In part',
  unverified: 'Unverified',
  unreadable: 'Not read',
};

function gapsIn(catalogue: Catalogue, state: State): Gap[] {
  const { pages, unverified, list, plan } = catalogue.data;
  const rows = ((list ?? plan)?.unreadable_rows ?? []).filter((row) =>
    catalogue.finds(state, row, () => [row.cause]),
  );
  return [
    ...rows.map(({ line, cause }) => ({ what: () => `Row ${line}`, outcome: 'unreadable' as const, cause })),
    ...(['failed', 'checked', 'skipped'] as const).flatMap((outcome) =>
      pages
        .filter(
          (page) =>
            page.outcome === outcome && (outcome !== 'checked' || page.cause) && catalogue.shows(page, state),
        )
        .map((page) => ({
          what: () => pageLink(page),
          outcome,
          cause: page.cause ?? '',
          linkedFrom: page.linked_from,
        })),
    ),
    ...unverified
      .filter((other) => catalogue.finds(state, other, () => [other.url, other.cause]))
      .map(({ url, cause, linked_from }) => ({
        what: () => linkTo(url, marked(url)),
        outcome: 'unverified' as const,
        cause,
        linkedFrom: linked_from,
      })),
  ].filter(({ outcome }) => !state.outcome || state.outcome === outcome);
}

export const uncheckedTab: Tab = {
  label: 'Not checked',
  size: (catalogue, state) => gapsIn(catalogue, state).length,
  draw(catalogue, state, limit) {
    const { leftOut, summary, unverified, list, plan } = catalogue.data;
    const found = gapsIn(catalogue, state);
    const { unreadable = 0, unreadable_rows: named = [] } = list ?? plan ?? {};
    const rows = found
      .slice(0, limit)
      .map(({ what, outcome, cause, linkedFrom }) => [
        what(),
        html`<span class="${outcome === 'failed' ? 'badge major' : 'tag'}">${OUTCOMES[outcome]}</span>`,
        visible(cause),
        linkedFrom && linkTo(linkedFrom, visible(readableAddress(withoutOrigin(linkedFrom)))),
      ]);
    return [
      unverified.length > 0 &&
        html`<p class="intro">
          An unverified URL of another site may work for a visitor. Open it to be sure.
        </p>`,
      table('Not checked', ['What', 'Outcome', 'Why', 'Linked from'], rows),
      cut(
        found.length - limit,
        leftOut.unchecked + (summary.external?.unverified ?? 0) - unverified.length,
        'URL',
      ),
      unreadable > named.length &&
        html`<p class="cut">${count(unreadable - named.length, 'more row')} could not be read.</p>`,
    ];
  },
  whenEmpty: 'Everything that was found was checked.',
};
