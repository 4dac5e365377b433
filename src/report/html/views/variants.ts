import type { VariantGroup } from '../../../analysis/schema.js';
import { number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { withoutOrigin } from '../../addresses.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, linkTo, type Markup } from '../markup.js';
import type { State } from '../state.js';
import { bar, cut, marked } from './parts.js';
import type { Tab } from './view.js';

function groupCard({ canonical, total, variants, level, omitted = 0 }: VariantGroup, unit: string): Markup {
  const rows = variants.map(
    ({ url, value, differs_by, linked_from, traffic }) =>
      html`<li>
        <span
          >${marked(url)}<small
            >${differs_by.join(', ') || 'the spelling to keep'}${traffic !== undefined && ` · traffic ${number(traffic)}`}${linked_from?.[0] && html` · linked from ${linkTo(linked_from[0], visible(withoutOrigin(linked_from[0])))}`}</small
          ></span
        >
        ${bar(value / total, differs_by.length === 0 ? 'good' : 'minor')}<span class="number"
          >${number(value)} <small>${total > 0 ? Math.round((100 * value) / total) : 0}%</small></span
        >
      </li>`,
  );
  return html`<article class="card job" data-item>
    <header>
      <h3>Keep ${marked(canonical)}</h3>
      <p class="tags">
        <span class="tag">${level === 'loose' ? 'Probably one page' : 'One page'}</span
        ><span class="tag">${visible(unit)}: ${number(total)}</span>
      </p>
    </header>
    <ul class="split">
      ${rows}
    </ul>
    ${cut(0, omitted, 'spelling')}
  </article>`;
}

function unitOf({ list }: Data): string {
  return list ? (list.metric ?? 'Rows') : 'Linking pages';
}

function groupsIn(catalogue: Catalogue, state: State): VariantGroup[] {
  return catalogue.data.groups.filter((group) =>
    catalogue.finds(state, group, () =>
      group.variants.flatMap(({ url, differs_by }) => [url, ...differs_by]),
    ),
  );
}

export const variantsTab: Tab = {
  label: 'Variants',
  filters: ['q'],
  exported: (catalogue, state) => [
    ['Spelling to keep', 'Spelling', 'Differs by', unitOf(catalogue.data), 'Traffic', 'To do'],
    ...groupsIn(catalogue, state).flatMap(({ canonical, variants }) =>
      variants.map(({ url, differs_by, value, traffic = '' }) => [
        ...[canonical, url, differs_by.join(', '), value, traffic],
        differs_by.length > 0 ? 'Link to the spelling to keep, and redirect this one to it.' : '',
      ]),
    ),
  ],
  size: (catalogue, state) => groupsIn(catalogue, state).length,
  draw(catalogue, state, limit) {
    const { leftOut } = catalogue.data;
    const found = groupsIn(catalogue, state);
    return [
      html`<p class="intro">
        Each of these pages goes by several spellings, which search engines and analytics count apart.
      </p>`,
      found.slice(0, limit).map((group) => groupCard(group, unitOf(catalogue.data))),
      cut(found.length - limit, leftOut.groups, 'page'),
    ];
  },
  whenEmpty: 'No page goes by more than one spelling.',
};
