import { visible } from '../../../uri/characters.js';
import type { Catalogue } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import { stateOf } from '../state.js';
import { charts } from './charts.js';
import { toolbar } from './filters.js';
import { overview } from './overview.js';
import { drawView, tabLinks, TABS, viewsOf } from './tabs.js';
import { trend } from './trend.js';

/** How many rows of each view are in the file as markup, for a reader without JavaScript. */
const STATIC_ROWS = 100;

export function frame(catalogue: Catalogue): Markup {
  const { run, tool, plan, issues } = catalogue.data;
  const views = viewsOf(catalogue.data);
  const first = stateOf('', views);
  const notes = plan
    ? 'The score is the percentage of the checked rows that passed.'
    : 'The score is the mean over pages: each starts at 100, and loses 25 for each major rule and 10 for each minor rule that it fails.';
  return html`<header class="top">
      <p>
        <strong>hreflint</strong>
        <span>${visible(run.targets.slice(0, 3).join(', '))}${plan && ` on ${run.site.hosts[0]}`}</span>
      </p>
      <p>
        <time datetime="${run.started_at}">${run.started_at.slice(0, 16).replace('T', ', ')} UTC</time>
        <button type="button" class="js" data-theme>Light / dark</button>
      </p>
    </header>
    <main>
      ${overview(catalogue)} ${trend(catalogue.data)}
      <div class="charts">${charts(catalogue, first)}</div>
      <nav aria-label="Views">${tabLinks(catalogue, first)}</nav>
      ${toolbar(catalogue)}
      ${views.map(
        (view) =>
          html`<section class="view" id="${view}" aria-labelledby="${view}-title">
            <h2 id="${view}-title" tabindex="-1">${TABS[view].label}</h2>
            <div>${drawView(catalogue, { view }, STATIC_ROWS)}</div>
          </section>`,
      )}
    </main>
    <footer>
      Made by hreflint ${tool.version}. ${notes}
      ${issues.length > 0 && 'Content or template is a guess, from where a link stands and how often it repeats. Ticks stay in this browser.'}
    </footer>`;
}
