import type { Occurrence } from '../../lint/schema.js';
import { placeholdersOf } from '../../messages/template.js';
import type { Finding, ReportView } from '../schema.js';
import type { UrlFindings } from './by-url.js';
import { pageOf, type Audience, type IssueProblem, type LinkIssue, type Variation } from './link-issue.js';

export type Wording = Pick<ReportView, 'codes' | 'hasTrait' | 'wordingOf'>;

const PAGES_OF_A_TEMPLATE = 10;
const EDITABLE = /^(?:a|area|img|source|iframe|video|audio|row)$/;

function problemOf(finding: Finding, link: Occurrence, { wordingOf, codes }: Wording): IssueProblem {
  const { code, severity, fix, n } = finding;
  const { span, note, values, cites = [] } = link;
  const {
    reason: template = '',
    conditional_citations: conditional = [],
    for_editors = fix,
    cases,
  } = wordingOf(code);
  const isComplete =
    template !== '' &&
    placeholdersOf(template).every((name) => /^(?:n|urls?|example)$/.test(name) || name in (values ?? {}));
  // A report of release 0.1 has one reason and one set of quotations for all URLs of a page.
  const isOnlyUrl = n === 1 && codes[code]?.reason === undefined;
  return {
    code,
    severity,
    fix,
    forEditors: cases?.[String(values?.['case'])] ?? for_editors,
    span,
    note,
    values,
    reason: isComplete ? template : isOnlyUrl ? finding.reason : undefined,
    citations: finding.citations.filter(
      ({ id }) => isOnlyUrl || !conditional.includes(id) || cites.includes(id),
    ),
  };
}

/** Returns the same key for occurrences that read alike. */
export function variationKey({
  url,
  text,
  element,
  attribute,
  region,
  found_in,
  note,
  values,
  written_in,
}: Occurrence): string {
  return JSON.stringify([url, text, element, attribute, region, found_in, note, values, written_in]);
}

/** Puts the problem first that explains why the link leads nowhere, such as a preview link before its 404. */
function withLead(problems: IssueProblem[], { hasTrait }: Wording): IssueProblem[] {
  const lead = problems.find(({ code }) => hasTrait(code, 'explains_dead_end'));
  const isSymptomFirst = hasTrait(problems[0]?.code ?? '', 'dead_end');
  return lead && isSymptomFirst ? [lead, ...problems.filter((problem) => problem !== lead)] : problems;
}

/** An editor types or pastes only some links. The CMS writes the others, and chooses how to spell the addresses that it makes. */
function audienceOf(
  { element, attribute, region = 'main', found_in }: Occurrence,
  code: string,
  { hasTrait }: Wording,
): Audience {
  const isEditable =
    EDITABLE.test(element) && !attribute.endsWith('srcset') && region === 'main' && found_in !== 'rendered';
  const isMade = element !== 'row' && (hasTrait(code, 'made_by_program') || hasTrait(code, 'may_be_habit'));
  return isEditable && !isMade ? 'content' : 'template';
}

/** `link` must be an occurrence of the first, most severe finding in `urlFindings`. */
export function variationOf(link: Occurrence, urlFindings: UrlFindings, report: Wording): Variation {
  const own = urlFindings.map(({ finding, occurrences: [first = link] }, index) =>
    problemOf(finding, index === 0 ? link : first, report),
  );
  const problems = withLead(own, report);
  return { link, problems, audience: audienceOf(link, problems[0]?.code ?? '', report) };
}

/** Attributes a link to a template if it has the same text on many pages, even in their main content. */
export function markRepeated({ places, pages: total }: LinkIssue): void {
  if (total < PAGES_OF_A_TEMPLATE) return;
  const wordsOf = ({ link }: Variation): string => `${link.element} ${link.text ?? ''}`;
  const inContent = places.filter(({ variation }) => variation.audience === 'content');
  const pages = new Map<string, Set<string>>();
  for (const place of inContent)
    pages.set(
      wordsOf(place.variation),
      (pages.get(wordsOf(place.variation)) ?? new Set<string>()).add(pageOf(place)),
    );
  for (const { variation } of inContent)
    if ((pages.get(wordsOf(variation))?.size ?? 0) >= PAGES_OF_A_TEMPLATE) variation.audience = 'template';
}
