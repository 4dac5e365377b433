// Finds the column of an export that counts visits. Only a known header is taken for one.
import { hint, type Hint } from '../messages/hints.js';
import { columnsWhere } from './columns.js';
import type { Cell } from './layout.js';
import { countsNothing, isNumeric } from './numbers.js';

function headers(list: string): Set<string> {
  return new Set(list.split(/\s*[,\n]\s*/).filter(Boolean));
}

/** These are the headers of Search Console, Bing, GA4, Matomo, Plausible, SEO suites and log tools. */
const VISITS = headers(`
  clicks, url clicks, total clicks, organic clicks, views, page views, pageviews, unique pageviews, screen page views
  screenpageviews, sessions, visits, unique visits, visitors, unique visitors, users, active users, total users
  entrances, hits, requests, count, event count, traffic, organic traffic, current traffic, current organic traffic
  nb visits, nb hits, nb uniq visitors, ga sessions, ga4 sessions, ga4 views
  klicks, aufrufe, seitenaufrufe, seitenansichten, sitzungen, besuche, besucher, nutzer, aktive nutzer, zugriffe
  clics, vues, pages vues, visites, visiteurs, utilisateurs, utilisateurs actifs
  vistas, visitas, sesiones, usuarios, usuarios activos, páginas vistas
  clic, visualizzazioni, sessioni, visite, utenti, cliques, visualizações, sessões, usuários
  klikken, weergaven, paginaweergaven, sessies, bezoeken, gebruikers, kliknięcia, odsłony, sesje, klick, klik
  tıklamalar, клики, просмотры, визиты, сеансы, クリック数, セッション, 点击次数, 浏览次数, 클릭수, 조회수
`);
/** These count only if no other column does. In Japanese, GA4's views have the same header as Search Console's impressions. */
const IMPRESSIONS = headers(
  'impressions, impressionen, impresiones, impressioni, impressões, vertoningen, показы, 表示回数, 展示次数, 노출수',
);
const CANDIDATES_NAMED = 5;

function plain(title = ''): string {
  return title
    .normalize()
    .toLowerCase()
    .replace(/[\s_:-]+/g, ' ')
    .trim();
}

export function countsThings(title: string): boolean {
  return VISITS.has(plain(title)) || IMPRESSIONS.has(plain(title));
}

/** Recognises a Search Console export in any language by its columns: page, clicks, impressions, a percentage, position. */
function isSearchConsole(header: string[], rows: Cell[][]): boolean {
  return (
    header.length === 5 &&
    rows.every((row) => /%$/.test(String(row[3])) && isNumeric(row[1] ?? '') && isNumeric(row[2] ?? ''))
  );
}

function numericColumns(rows: Cell[][]): number[] {
  return columnsWhere(
    rows,
    (cells) => cells.filter(isNumeric).length * 2 > cells.filter((cell) => !countsNothing(cell)).length,
  );
}

/** Returns the index of the column that counts visits, if one is known to. */
export function metricColumn(header: string[], rows: Cell[][]): number | undefined {
  const numeric = columnsWhere(rows, (cells) => cells.some(isNumeric));
  const among = (known: Set<string>): number | undefined =>
    numeric.find((index) => known.has(plain(header[index])));
  return among(VISITS) ?? (isSearchConsole(header, rows) ? 1 : among(IMPRESSIONS));
}

/** Names the columns of numbers that the user could choose, when each row counts once. `status` is no such column. */
export function metricHints(header: string[], rows: Cell[][], status: number | undefined): Hint[] {
  const names = numericColumns(rows)
    .filter((index) => index !== status && !/^(?:http )?status(?: code)?$/.test(plain(header[index])))
    .map((index) => (header[index] ? `“${header[index]}”` : String(index + 1)));
  const columns =
    names.slice(0, CANDIDATES_NAMED).join(', ') + (names.length > CANDIDATES_NAMED ? ', …' : '');
  return names.length > 0 ? [hint('no_known_metric', { columns })] : [];
}
