import { count, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import type { Catalogue } from '../catalogue.js';
import type { Gap } from '../data.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import { pathOfListed } from '../sections.js';
import type { State } from '../state.js';
import { cut, table } from './parts.js';
import type { Tab } from './view.js';

export const OUTCOME_NAMES: Record<Gap['outcome'], string> = {
  failed: 'Failed',
  skipped: 'Skipped',
  partly: 'In part',
  unverified: 'Unverified',
  unreadable: 'Not read',
  unbuilt: 'Not built',
};

/** A search or a section narrows each gap to the URLs that the file lists for it. */
function gapsIn(catalogue: Catalogue, state: State): Gap[] {
  const { q, section = '', outcome } = state;
  const gaps = catalogue.data.gaps.filter((gap) => !outcome || gap.outcome === outcome);
  if (!q && !section) return gaps;
  return gaps.flatMap((gap) => {
    const items = gap.items.filter(
      (item) =>
        pathOfListed(item.url).startsWith(section) &&
        catalogue.finds(state, item, () => [item.url, item.cause, gap.title]),
    );
    const isNamed = gap.items.length === 0 && !section && catalogue.finds(state, gap, () => [gap.title]);
    return isNamed ? gap : items.length > 0 ? { ...gap, items, total: items.length } : [];
  });
}

function gapCard({ outcome, title, remedy, total, items }: Gap, limit: number): Markup {
  const address = (url = ''): Content =>
    linkTo(url, visible(readableAddress(outcome === 'unverified' ? url : withoutOrigin(url))));
  const noun = outcome === 'unreadable' ? 'row' : 'URL';
  const rows = items
    .slice(0, limit)
    .map(({ url, cause, linkedFrom }) => [address(url), visible(cause), address(linkedFrom)]);
  return html`<article class="card job" data-item>
    <header>
      <span class="${outcome === 'failed' ? 'badge major' : 'tag'}">${OUTCOME_NAMES[outcome]}</span>
      <h3>${count(total, noun)}: ${visible(title)}</h3>
      <p class="why">${remedy}</p>
    </header>
    ${
      items.length > 0 &&
      html`<details data-key="gap ${outcome} ${title}">
        <summary>${items.length < total ? `The first ${number(items.length)}` : `The ${noun}s`}</summary>
        ${table(`${OUTCOME_NAMES[outcome]}: ${visible(title)}`, ['What', 'Why', 'Linked from'], rows, { isInner: true })}
        ${cut(items.length - limit, total - items.length, noun)}
      </details>`
    }
  </article>`;
}

export const uncheckedTab: Tab = {
  label: 'Not checked',
  filters: ['q', 'outcome', 'section'],
  size: (catalogue, state) => gapsIn(catalogue, state).length,
  draw: (catalogue, state, limit) => gapsIn(catalogue, state).map((gap) => gapCard(gap, limit)),
  exported: (catalogue, state) => [
    ['What', 'Outcome', 'Why', 'Linked from', 'To do'],
    ...gapsIn(catalogue, state).flatMap(({ outcome, title, remedy, total, items }) => {
      const rest =
        total > items.length
          ? [{ url: `${count(total - items.length, 'URL')}, not listed`, cause: title, linkedFrom: '' }]
          : [];
      return [...items, ...rest].map(({ url, cause, linkedFrom = '' }) => [
        url,
        OUTCOME_NAMES[outcome],
        cause,
        linkedFrom,
        remedy,
      ]);
    }),
  ],
  whenEmpty: 'No page or link was left out.',
};
