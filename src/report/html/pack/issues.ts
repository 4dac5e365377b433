import { TOPIC_OF_ROLE } from '../../../lint/rule-api/topics.js';
import type { Suggestion } from '../../../lint/schema.js';
import { shorten } from '../../../messages/wording.js';
import { markOf } from '../../failing.js';
import { instructionFor, isDeadRow, subtleDifference } from '../../issues/instructions.js';
import { variationsOf, type LinkIssue, type Variation } from '../../issues/link-issue.js';
import type { RootCause } from '../../issues/root-causes.js';
import type { ReportView } from '../../schema.js';
import type { Data, DataIssue, DataVariation } from '../data.js';
import { LONGEST_URL, type Room } from './room.js';

/** Packs link issues, storing each sentence and quotation only once. */
export class IssuePacker {
  readonly texts = new Map<string, number>();
  readonly citations: Data['citations'] = {};
  readonly #report: ReportView;
  readonly #shortened: (path: string) => string;

  constructor(report: ReportView, shortened: (path: string) => string) {
    this.#report = report;
    this.#shortened = shortened;
  }

  /** Leaves `places` empty. They are filled in once the pages have been chosen. */
  pack(
    { id, severity, suggestion, occurrences, ownTraffic, link, places }: LinkIssue,
    cause: number,
  ): DataIssue {
    const variations = variationsOf({ places }).map((variation) =>
      this.#packVariation(variation, suggestion),
    );
    return {
      id,
      severity,
      suggestion,
      occurrences,
      ownTraffic,
      mark: this.#report.baseline?.is_first ? '' : markOf(link),
      cause,
      variations,
      places: [],
    };
  }

  #packVariation(variation: Variation, suggestion: Suggestion | undefined): DataVariation {
    const { link, problems, audience } = variation;
    const {
      url,
      element,
      attribute,
      text,
      region,
      found_in,
      role,
      carrier = 'text',
      written_in: source,
    } = link;
    const written_in = source && { ...source, file: this.#shortened(source.file) };
    const resolved = link.resolved === url ? undefined : (link.resolved ?? undefined);
    const difference = suggestion && subtleDifference(url, suggestion.url);
    const topics = [
      role && TOPIC_OF_ROLE[role],
      ...problems.map(({ code }) => this.#report.wordingOf(code).topic),
    ];
    for (const citation of problems.flatMap((problem) => problem.citations))
      this.citations[citation.id] = citation;
    return {
      link: { url, resolved, element, attribute, carrier, text, region, found_in, written_in },
      audience,
      isDeadRow: isDeadRow(variation, this.#report) || undefined,
      todo: this.#intern(instructionFor(variation, suggestion, this.#report)),
      difference: difference === undefined ? undefined : this.#intern(difference),
      topics: [...new Set(topics)].filter((topic) => topic !== undefined),
      problems: problems.map(({ reason, fix, forEditors, citations, ...problem }) => ({
        ...problem,
        reason: reason === undefined ? undefined : this.#intern(reason),
        fix: this.#intern(fix),
        forEditors: this.#intern(forEditors),
        citations: citations.map(({ id }) => id),
      })),
    };
  }

  #intern(text: string): number {
    return this.texts.get(text) ?? this.texts.set(text, this.texts.size).size - 1;
  }
}

export function packPlaces({ places }: LinkIssue, pageIndex: Map<string, number>): number[] {
  const variations = new Map(variationsOf({ places }).map((variation, index) => [variation, index]));
  return places.flatMap(({ page, file, line, column, variation }) => {
    const index = pageIndex.get(file ?? shorten(page, LONGEST_URL));
    return index === undefined ? [] : [index, line ?? 0, column ?? 0, variations.get(variation) ?? 0];
  });
}

/** Each root cause gets room for its first link issue before any root cause gets room for its second. */
export function packIssues(causes: RootCause[], packer: IssuePacker, room: Room): [LinkIssue, DataIssue][] {
  const packed = new Map<LinkIssue, DataIssue>();
  const take = (issue: LinkIssue, cause: number): void => {
    const data = room.refused > 0 ? undefined : packer.pack(issue, cause);
    if (
      room.takes([data, issue.places[0]?.page, ' '.repeat(Math.min(issue.places.length * 14, 100_000))]) &&
      data
    )
      packed.set(issue, data);
  };
  for (const [index, { issues }] of causes.entries()) take(issues[0], index);
  for (const [index, { issues }] of causes.entries()) for (const issue of issues.slice(1)) take(issue, index);
  return causes.flatMap(({ issues }) =>
    issues.flatMap((issue): [LinkIssue, DataIssue][] =>
      packed.has(issue) ? [[issue, packed.get(issue) as DataIssue]] : [],
    ),
  );
}
