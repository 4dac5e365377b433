import { EXTERNAL_STATUSES } from '../analysis/external/status.js';
import type { Place } from '../lint/links/place.js';
import type { Citation, Occurrence } from '../lint/schema.js';
import { count, number } from '../messages/wording.js';
import type { Audience, Location } from './issues/link-issue.js';
import type { ReportHead, Run, Summary } from './schema.js';

// Wording that several formats share.

/** Returns a short name for a citation's source, such as `RFC 3986` or the title of a page of guidance. */
export function sourceName({ title }: Citation): string {
  return title.replace(/^(RFC \d+):.*| \(WHATWG.*/, '$1');
}

/** Returns where to make a change: in the sources if the link was found there, and otherwise where it was seen. */
export function placeToEdit({ page, file, line, column, written_in }: Location): Location {
  return { page, file, line, column, ...written_in };
}

/**
 * Formats a place as `https://example.com/ 14:23`, or as `dist/index.html:14:23`, which editors and terminals can open.
 */
export function placeName(place: Location): string {
  const { page, file, line, column } = placeToEdit(place);
  if (line === null) return file ?? page;
  return file === undefined ? `${page} ${line}:${column}` : `${file}:${line}:${column}`;
}

/** Returns roughly the text before and after a URL in its source, which is enough to recognise the place. */
export function surroundings(link: Occurrence): [before: string, after: string] {
  const { element, attribute, text } = link;
  const carrier = link.carrier;
  if (carrier === 'header') return [`${attribute.replace(/^./, (first) => first.toUpperCase())}: `, ''];
  if (carrier !== 'text' || (element === 'line' && attribute === '')) return ['', ''];
  if (element === 'Sitemap:') return ['Sitemap: ', ''];
  if (attribute === '') return [`<${element}>`, `</${element}>`];
  // A Markdown link without text is a URL that stands by itself.
  if (attribute === 'markdown' && element === 'a' && text === undefined) return ['', ''];
  if (attribute === 'markdown') return [`${element === 'img' ? '!' : ''}[${text ?? ''}](`, ')'];
  if (attribute === '@import') return ['@import "', '"'];
  if (attribute === 'url()' || attribute === 'style') return ['url(', ')'];
  if (attribute.startsWith('json-ld:')) return [`"${attribute.slice('json-ld:'.length)}": "`, '"'];
  if (element === 'link' && text) return [`<link rel="${text}" ${attribute}="`, '">'];
  return [`<${element} ${attribute}="`, element === 'a' ? `">${text ?? ''}</a>` : '">'];
}

export const AUDIENCES: Record<Audience, string> = {
  content: 'Probably content, for editors',
  template: 'Probably template, for developers',
};

const LINK_NAMES: Record<string, string> = {
  a: 'The link',
  area: 'The link',
  img: 'The image',
  source: 'An image or video',
  video: 'A video',
  iframe: 'An embedded page',
  form: 'A form',
  script: 'A script',
  css: 'A style',
  style: 'A style',
  loc: 'A sitemap entry',
  line: 'A sitemap entry',
};

/** Returns a name for a link that a person who knows no HTML would understand. */
export function linkName({ element, carrier, text }: Partial<Place> & Pick<Place, 'element'>): string {
  if (carrier === 'header') return 'An HTTP header';
  if (carrier === 'address') return 'The address';
  if (element === 'link' && text) return `The ${text} tag`;
  return Object.hasOwn(LINK_NAMES, element) ? (LINK_NAMES[element] ?? '') : `The <${element}> tag`;
}

const ENDINGS: Record<NonNullable<Run['stopped_by']>, string> = {
  max_pages:
    'The page limit (--max-pages) ended the crawl before the site did. For the rest, raise it or leave it out.',
  max_depth: 'The depth limit (--max-depth) left pages unchecked. For the rest, raise it or leave it out.',
  page_cap: 'The built-in page cap ended the crawl. For the rest, raise limits.pages.',
  interrupt: 'The run was interrupted.',
  site_unavailable: 'The site stopped answering.',
  executor: 'The workers stopped answering.',
};

/** Returns null for a run that cannot be trusted, because even a login page scores 100. */
export function scoreToShow({ run, summary, list }: ReportHead): number | null {
  return run.untrusted.length > 0 || list?.decoded ? null : summary.score;
}

function externalNote({ external, external_urls }: Summary): string {
  if (!external) return `${count(external_urls, 'link')} to other sites: linted, not requested (--external).`;
  const totals = EXTERNAL_STATUSES.filter((linkStatus) => external[linkStatus] > 0);
  return `URLs of other sites: ${totals.map((linkStatus) => `${number(external[linkStatus])} ${linkStatus}`).join(', ') || 'none to request'}.`;
}

/** Returns the sentence that counts the unchecked links of source files, if there are any. */
export function uncheckedNotes({ summary: { unchecked_until_built: total } }: ReportHead): string[] {
  return total ? [`${count(total, 'link')} that only the built site can resolve: unchecked.`] : [];
}

/** Returns sentences that say what the run did not check. */
export function coverageNotes(report: ReportHead): string[] {
  const { run, summary } = report;
  const { unchecked_above_base: above = 0, older_than_change: older = 0 } = summary;
  const notes = [
    run.stopped_by !== null && run.untrusted.length === 0 && ENDINGS[run.stopped_by],
    summary.external_urls > 0 && run.mode !== 'list' && externalNote(summary),
    above > 0 &&
      `${count(above, 'URL')} outside the ${run.mode === 'crawl' ? 'start folder' : 'base URL'}: unchecked.`,
    ...uncheckedNotes(report),
    older > 0 && `${count(older, 'finding')} from before the change: not shown (--changed-since).`,
    summary.ignored > 0 && `${count(summary.ignored, 'finding')} ignored by the config or the page.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}

export function quotationInMarkdown({ quote, title, section, url }: Citation): string {
  return `> ${quote.replace(/[<\\`]/g, '\\$&')}\n>\n> [${title}](${url}), ${section}`;
}
