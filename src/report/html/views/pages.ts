import { shorten } from '../../../messages/wording.js';
import { nameOf } from '../catalogue.js';
import { html, type Content } from '../markup.js';
import { badge, counter, cut, pageWithPath, quoted, table } from './parts.js';
import type { Tab } from './view.js';

export const pagesTab: Tab = {
  label: 'Pages',
  size: (catalogue, state) => catalogue.pages(state).size,
  draw(catalogue, state, limit) {
    const found = [...catalogue.pages(state)].sort(
      ([a], [b]) => (a.score ?? 0) - (b.score ?? 0) || (b.traffic ?? 0) - (a.traffic ?? 0),
    );
    const hasTraffic = found.some(([page]) => page.traffic !== undefined);
    const rows = found.slice(0, limit).map(([page, matches]): Content[] => {
      const [first] = matches;
      const { text, url = '' } = first?.spots.find((spot) => spot.page === page)?.variation.link ?? {};
      const links =
        first &&
        html`${badge(first.issue.severity)}
          ${counter(matches.length, 'link', { ...state, view: 'jobs', page: nameOf(page) })}
          <small>${matches.length > 1 && 'such as '}“${quoted(shorten(text ?? url, 60))}”</small>`;
      const isOmitted = catalogue.data.leftOut.issues > 0 && (page.score ?? 100) < 100;
      return [
        pageWithPath(page),
        links ?? (isOmitted ? 'See the JSON report' : 'None'),
        page.score,
        page.observed?.['url_count'],
        page.observed?.['non_ascii_count'],
        ...(hasTraffic ? [page.traffic] : []),
      ];
    });
    return [
      table(
        'Pages',
        [
          'Page',
          'To look at',
          '#Score',
          '#URLs',
          '#Non-ASCII characters',
          ...(hasTraffic ? ['#Traffic'] : []),
        ],
        rows,
      ),
      html`<p class="cut">
        Non-ASCII characters (<code>non_ascii_count</code>), such as ü or 茶, are valid and cost no points.
      </p>`,
      cut(found.length - limit, catalogue.data.leftOut.pages, 'page'),
    ];
  },
  whenEmpty: 'No page was checked.',
};
