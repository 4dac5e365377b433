import { SEVERITIES } from '../../../lint/rule-api/severity.js';
import { increment } from '../../../maps.js';
import { number } from '../../../messages/wording.js';
import { compareText } from '../../../strings.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress } from '../../addresses.js';
import { SEVERITY_NAMES } from '../../phrases.js';
import { pagesIn, type Catalogue, type Match } from '../catalogue.js';
import type { DataPage } from '../data.js';
import { html, type Content } from '../markup.js';
import { foldersAround } from '../sections.js';
import { fragmentFor, type State } from '../state.js';
import { bar } from './parts.js';
import { matchesByCode, severityOf } from './rules.js';

const BARS = 4;

export interface Bar {
  /** The value to which the bar sets its filter. */
  choice: string;
  label: string;
  links: number;
  tone: string;
}

export function codeBars(catalogue: Catalogue, state: State): Bar[] {
  return Array.from(matchesByCode(catalogue, { ...state, code: undefined }), ([code, matches]) => ({
    choice: code,
    label: catalogue.data.codes[code]?.title ?? code,
    links: matches.length,
    tone: severityOf(code, matches),
  }));
}

/** Caches the section bars, because they are drawn again after every tick. */
const knownSections = new WeakMap<Match[], Bar[]>();

/** Returns a bar for each section, at any depth, that holds a page with a matching link, those with most links first. */
function sectionBars(catalogue: Catalogue, state: State): Bar[] {
  const matches = catalogue.matches({ ...state, section: undefined });
  const bars = knownSections.get(matches) ?? barsOf(matches, catalogue);
  knownSections.set(matches, bars);
  return bars;
}

function barsOf(matches: Match[], { sections }: Catalogue): Bar[] {
  const totals = new Map<string, number>();
  const foldersOf = new Map<DataPage, string[]>();
  for (const match of matches) {
    const folders = new Set<string>();
    for (const page of pagesIn([match])) {
      if (!foldersOf.has(page))
        foldersOf.set(
          page,
          foldersAround(page).filter((folder) => sections.has(folder)),
        );
      for (const folder of foldersOf.get(page) ?? []) folders.add(folder);
    }
    for (const folder of folders) increment(totals, folder);
  }
  return Array.from(totals, ([choice, links]) => ({
    choice,
    label: readableAddress(choice),
    links,
    tone: 'accent',
  })).sort((a, b) => b.links - a.links || compareText(a.choice, b.choice));
}

/** Returns the folders one level below the chosen one. If there is only one, its subfolders are returned instead. */
function nextSections(all: Bar[], chosen = '/'): Bar[] {
  const below = (folder: string): Bar[] =>
    all.filter(({ choice }) => choice.startsWith(folder) && /^[^/]*\/$/.test(choice.slice(folder.length)));
  let bars = below(chosen);
  for (let deeper; bars.length === 1 && (deeper = below(bars[0]?.choice ?? '')).length > 0;) bars = deeper;
  return bars.length > 0 ? bars : all.filter(({ choice }) => choice === chosen);
}

/** Draws one chart. Clicking a bar adds its filter to the filters that are already set. */
function chart(heading: string, filter: 'severity' | 'code' | 'section', bars: Bar[], state: State): Content {
  const shown = bars.slice(0, BARS);
  const largest = Math.max(1, ...shown.map(({ links }) => links));
  return (
    bars.length > 0 &&
    html`<section class="card chart">
      <h2>${heading}</h2>
      <ul>
        ${shown.map(
          ({ choice, label, links, tone }) =>
            html`<li>
              <a
                data-bar="${filter}"
                data-key="bar ${choice}"
                data-count="${links}"
                aria-current="${String(state[filter] === choice)}"
                href="${fragmentFor({ ...state, view: 'jobs', [filter]: choice })}"
              >
                <span>${visible(label)}</span
                ><span class="number">${number(links)}</span>${bar(links / largest, tone)}</a
              >
            </li>`,
        )}
      </ul>
      ${bars.length > BARS && html`<small>${number(bars.length - BARS)} more are in the filters below.</small>`}
    </section>`
  );
}

/** Draws the charts. Each chart ignores its own filter and counts the links that pass the others. */
export function charts(catalogue: Catalogue, state: State): Content {
  const matches = catalogue.matches({ ...state, severity: undefined });
  const bySeverity = SEVERITIES.toReversed().map((severity) => ({
    choice: severity,
    label: SEVERITY_NAMES[severity],
    links: matches.filter(({ issue }) => issue.severity === severity).length,
    tone: severity,
  }));
  return (
    catalogue.data.issues.length > 0 && [
      chart('Links by severity', 'severity', bySeverity, state),
      chart('By problem', 'code', codeBars(catalogue, state), state),
      chart(
        'By section of the site',
        'section',
        nextSections(sectionBars(catalogue, state), state.section),
        state,
      ),
    ]
  );
}
