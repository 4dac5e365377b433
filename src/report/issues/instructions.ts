// What a person is told about a link issue, in the HTML report and in spreadsheets.
import type { Suggestion } from '../../lint/schema.js';
import { decodeLeniently } from '../../uri/percent.js';
import type { Variation } from './link-issue.js';
import type { Wording } from './variations.js';

const FOR_A_DEAD_URL = 'People still arrive here; ask for a redirect.';
const WITH_A_SUGGESTION = {
  content: 'Edit the page, and replace the address with the one under “Change to”.',
  template: 'Change the template, menu or setting that writes this address.',
};

/** Whether the issue is a URL from a traffic file that leads nowhere. No page links to it. */
export function isDeadRow({ link, problems }: Variation, { hasTrait }: Wording): boolean {
  return link.carrier === 'row' && problems.some(({ code }) => hasTrait(code, 'dead_end'));
}

/** Returns what to do about a link, in the words of whoever probably has to do it. */
export function instructionFor(
  variation: Variation,
  suggestion: Suggestion | undefined,
  report: Wording,
): string {
  const { link, audience, problems } = variation;
  const { code = '', fix = '', forEditors = fix } = problems[0] ?? {};
  if (isDeadRow(variation, report)) return FOR_A_DEAD_URL;
  if (link.carrier === 'address') return forEditors;
  if (link.carrier === 'row' && suggestion)
    return 'Find the link that sends visitors to this spelling, and use the one under “Change to”.';
  if (suggestion) return report.wordingOf(code).cases?.['corrected'] ?? WITH_A_SUGGESTION[audience];
  return audience === 'content' ? forEditors : fix;
}

/** Each function hides one kind of difference that is hard to see. */
const SUBTLE: [hide: (url: string) => string, note: string | undefined][] = [
  [(url) => url, 'It looks the same, but has no spaces around it.'],
  [(url) => url.toLowerCase(), 'It differs only in capital letters.'],
  [(url) => url.replace(/\/(?=$|[?#])/, ''), 'It differs only in the slash at its end.'],
  // Escapes in place of characters are easy to see.
  [decodeLeniently, undefined],
  [
    (url) => decodeLeniently(url).normalize(),
    'It reads the same, but its accents are stored in another way, as the server needs them.',
  ],
  [
    (url) => decodeLeniently(url).replace(/[\p{Cf}\p{Z}]/gu, ''),
    'It looks the same, but lacks an invisible character.',
  ],
];

/** Says how a suggestion differs from the URL, if the two look alike. */
export function subtleDifference(url: string, suggested: string): string | undefined {
  return SUBTLE.find(([hide]) => hide(url) === hide(suggested))?.[1];
}
