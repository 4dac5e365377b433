import { shorten } from '../../messages/wording.js';
import { decodeLeniently } from '../../uri/percent.js';
import { withoutSteps } from '../../uri/resolve.js';
import { withoutFragment } from '../../uri/split.js';
import { changedSpan, readableAddress, withoutOrigin } from '../addresses.js';
import { linkName, placeName } from '../phrases.js';
import type { ReportedCause } from '../schema.js';
import type { LinkIssue } from './link-issue.js';

/** One way to tell that a single edit mends several link issues of the same code. */
export interface Evidence {
  name: ReportedCause['evidence'];
  /** The fewest link issues that form a root cause. A smaller group may be a coincidence. */
  least: number;
  /** Returns the same key for link issues that share a root cause, or undefined if this evidence does not apply. */
  keyOf(issue: LinkIssue): string | undefined;
  /** Returns what the link issues have in common, and what to change. `issue` is the first of them. */
  describe(issue: LinkIssue, key: string): { subject: string; fix?: string };
}

const quoted = (text: string): string => `“${shorten(text, 100)}”`;

/** Returns the URL as a template would have it, with `{page}` in place of the part that repeats its page's path. */
function patternOf({ places }: LinkIssue): string | undefined {
  for (const { page, variation } of places.slice(0, 3)) {
    const url = decodeLeniently(variation.link.url);
    const names = decodeLeniently(page.replace(/^https?:\/\/[^/]+|\?.*/g, ''))
      .replace(/\.\w+$/, '')
      .split('/')
      .filter(Boolean);
    for (let from = 0; from < names.length; from++) {
      const route = names.slice(from).join('/');
      const at = url.lastIndexOf(route);
      const isWhole = !/[\p{L}\d]/u.test(url.charAt(at - 1) + url.charAt(at + route.length));
      if (at >= 0 && isWhole)
        return `${url.slice(0, at).replace(/^(?:\.\.\/)+/, '')}{page}${url.slice(at + route.length)}`;
    }
  }
  return undefined;
}

/** Returns the text that a suggestion removes and the text that it inserts, as whole words. */
function editOf(before: string, after: string): [removed: string, inserted: string] {
  const [old = [], fresh = []] = [before, after].map((url) => url.match(/[\p{L}\d]+|./gsu) ?? []);
  const [start, end] = changedSpan(old, fresh);
  return [old.slice(start, old.length - (fresh.length - end)).join(''), fresh.slice(start, end).join('')];
}

function habitOf({ link, suggestion, severity, problems: [problem] }: LinkIssue): string | undefined {
  const { span, note } = problem ?? {};
  if (suggestion && link.carrier === 'address') return '';
  if (severity === 'info' && (span || suggestion?.safety === 'safe')) return '';
  if (!suggestion) return undefined;
  if (span && suggestion.safety === 'safe') return note ?? link.url.slice(...span);
  const [removed, inserted] = editOf(link.url, suggestion.url);
  if (removed === '') return `${quoted(inserted)} is missing`;
  return inserted === ''
    ? `${quoted(removed)} is too much`
    : `${quoted(removed)} in place of ${quoted(inserted)}`;
}

/** The kinds of evidence, the strongest first. */
export const EVIDENCE: Evidence[] = [
  {
    name: 'source',
    least: 2,
    keyOf: ({ link: { written_in } }) => written_in && placeName({ page: '', ...written_in }),
    describe: (_issue, place) => ({ subject: `all written at ${place}` }),
  },
  {
    name: 'template',
    least: 3,
    keyOf(issue) {
      const { element, attribute } = issue.link;
      const pattern =
        issue.link.carrier === 'address' || issue.link.carrier === 'row' ? undefined : patternOf(issue);
      return pattern && `${element} ${attribute} ${pattern}`;
    },
    describe: ({ link, problems }, key) => ({
      subject: `${linkName(link).replace(/^(?:The|An?) /, 'each page’s ')} is ${quoted(key.replace(/^\S* \S* /, ''))}`,
      fix: `Change the template or the setting that makes it. ${problems[0]?.fix}`,
    }),
  },
  {
    name: 'target',
    least: 2,
    keyOf: ({ link, problems, suggestion }) =>
      problems[0]?.span || suggestion?.safety === 'safe' || link.resolved === null
        ? undefined
        : withoutFragment(link.resolved),
    describe: (_issue, url) => ({ subject: `all lead to ${quoted(readableAddress(withoutOrigin(url)))}` }),
  },
  {
    name: 'relative',
    least: 2,
    keyOf: ({ link: { url } }) => (/^(?:[a-z][a-z\d+.-]*:|\/|$)/i.test(url) ? undefined : withoutSteps(url)),
    // Being relative is to blame only if the same path exists below another folder.
    describe: ({ suggestion }, url) => ({
      subject: `the same link ${quoted(url)}, in several folders`,
      fix: `/${suggestion?.url}`.endsWith(`/${url}`)
        ? 'A relative link leads elsewhere from each folder. Start it with /, so that it leads to one place.'
        : undefined,
    }),
  },
  {
    name: 'folder',
    least: 2,
    keyOf: ({ problems: [problem] }) => problem?.values?.['folder']?.toString(),
    describe: (_issue, folder) => ({
      subject: `nothing was found in ${quoted(readableAddress(withoutOrigin(folder)))}`,
      fix: 'If that folder once existed, restore it or redirect it. Otherwise correct the links.',
    }),
  },
  {
    name: 'habit',
    least: 3,
    keyOf: habitOf,
    describe: (_issue, habit) => ({ subject: habit }),
  },
];
