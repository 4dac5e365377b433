import { EXTERNAL_STATUSES } from '../analysis/external/status.js';
import type { Place } from '../lint/links/place.js';
import type { Severity } from '../lint/rule-api/severity.js';
import type { Citation, Occurrence } from '../lint/schema.js';
import { capitalized, count, number } from '../messages/wording.js';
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
  if (carrier === 'header') return [`${capitalized(attribute)}: `, ''];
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

export const SEVERITY_NAMES: Record<Severity, string> = { major: 'Major', minor: 'Minor', info: 'Advice' };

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

/** Something that a run did not check. The fact is for any reader, and the remedy for whoever runs the check. */
export interface Omission {
  fact: string;
  remedy?: string;
}

const ENDINGS: Record<NonNullable<Run['stopped_by']>, Omission> = {
  max_pages: {
    fact: 'A page limit ended the crawl before the site did.',
    remedy: 'Raise --max-pages or leave it out.',
  },
  max_depth: { fact: 'A depth limit left pages unchecked.', remedy: 'Raise --max-depth or leave it out.' },
  page_cap: { fact: 'The built-in page cap ended the crawl.', remedy: 'Raise limits.pages.' },
  interrupt: { fact: 'The run was interrupted.' },
  site_unavailable: { fact: 'The site stopped answering.' },
  executor: { fact: 'The workers stopped answering.' },
};

/** Returns null for a run that cannot be trusted, because even a login page scores 100. */
export function scoreToShow({ run, summary, list }: ReportHead): number | null {
  return run.untrusted.length > 0 || list?.decoded ? null : summary.score;
}

function externalNote({ external, external_urls }: Summary): Omission {
  if (!external)
    return {
      fact: `Only the spelling of ${count(external_urls, 'link')} to other sites was checked.`,
      remedy: 'Pass --external to request them.',
    };
  const totals = EXTERNAL_STATUSES.filter((linkStatus) => external[linkStatus] > 0);
  return {
    fact: `URLs of other sites: ${totals.map((linkStatus) => `${number(external[linkStatus])} ${linkStatus}`).join(', ') || 'none to request'}.`,
  };
}

/** Returns the sentence that counts the unchecked links of source files, if there are any. */
export function uncheckedNotes({ summary: { unchecked_until_built: total } }: ReportHead): string[] {
  return total ? [`${count(total, 'link')} can be checked only in the built site.`] : [];
}

export function omissionsOf(report: ReportHead): Omission[] {
  const { run, summary } = report;
  const { unchecked_above_base: above = 0, older_than_change: older = 0 } = summary;
  const notes = [
    run.stopped_by !== null && run.untrusted.length === 0 && ENDINGS[run.stopped_by],
    summary.external_urls > 0 && run.mode !== 'list' && externalNote(summary),
    above > 0 && {
      fact: `${count(above, 'URL')} outside the ${run.mode === 'crawl' ? 'start folder' : 'base URL'} went unchecked.`,
    },
    ...uncheckedNotes(report).map((fact) => ({ fact })),
    older > 0 && {
      fact: `${count(older, 'finding')} from before the change ${older === 1 ? 'is' : 'are'} hidden.`,
      remedy: 'Leave out --changed-since to see them.',
    },
    summary.ignored > 0 && {
      fact: `The config or the pages ignore ${count(summary.ignored, 'finding')}.`,
    },
  ];
  return notes.filter((note) => note !== false);
}

/** Returns sentences that say what the run did not check, and what to do about it. */
export function coverageNotes(report: ReportHead): string[] {
  return omissionsOf(report).map(({ fact, remedy }) => (remedy ? `${fact} ${remedy}` : fact));
}

export function quotationInMarkdown({ quote, title, section, url }: Citation): string {
  return `> ${quote.replace(/[<\\`]/g, '\\$&')}\n>\n> [${title}](${url}), ${section}`;
}
