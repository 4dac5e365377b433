import { UserError } from '../errors.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { describeRules } from '../report/describe.js';
import { SavedList } from '../report/saved-list.js';
import {
  headSchema,
  itemSchemaOf,
  LIST_NAMES,
  type Finding,
  type ListName,
  type ListViews,
  type ReportView,
} from '../report/schema.js';
import { assertNotNewer, checked, membersOf } from './read-json.js';

type Lists = Record<ListName, SavedList<object>>;

/** A report of release 0.1 does not record each occurrence's `carrier`, so it is inferred from the other fields. */
function withCarriers(finding: Finding): Finding {
  for (const occurrence of finding.occurrences) {
    const { element, line, found_in } = occurrence;
    const outsideText = element === 'page' ? 'address' : 'header';
    occurrence.carrier ??=
      element === 'row' ? 'row' : line !== null || found_in === 'rendered' ? 'text' : outsideText;
  }
  return finding;
}

async function read(file: string, lists: Lists, today: RuleSet): Promise<ReportView> {
  const head: Record<string, unknown> = {};
  const assertOurs = (): void => {
    assertNotNewer(head['schema_version'], 1);
    if (!headSchema.shape.tool.safeParse(head['tool']).success)
      throw new UserError('it is not a JSON report of hreflint');
  };
  // An invalid item is reported only after the head, which may come last, has shown what kind of file this is.
  let firstError: Error | undefined;
  for await (const { name, value, isItem } of membersOf(file, Object.keys(headSchema.shape), LIST_NAMES)) {
    if (!isItem) head[name] = value;
    else if (!firstError) {
      try {
        lists[name as ListName].add(checked(itemSchemaOf(name as ListName), value, name) as object);
      } catch (error) {
        firstError = error as Error;
      }
    }
  }
  assertOurs();
  if (firstError) throw firstError;
  const { codes: codesToday } = describeRules(today);
  const valid = checked(headSchema, head, '');
  return {
    ...valid,
    hasTrait: (code, trait) => valid.codes[code]?.traits?.includes(trait) || today.hasTrait(code, trait),
    wordingOf: (code) => ({ ...codesToday[code], ...valid.codes[code] }),
    ...(lists as Record<ListName, Iterable<object>> as ListViews),
  };
}

/**
 * Opens a saved JSON report of any size and passes it to `use`. The report is valid only during that call. `what` names
 * the file in error messages. The traits and wording that an older report lacks are taken from the
 * current rules, `today`.
 */
export async function withSavedReport<Result>(
  file: string,
  what: string,
  today: RuleSet,
  use: (report: ReportView) => Result | Promise<Result>,
): Promise<Result> {
  const lists = Object.fromEntries(
    LIST_NAMES.map((name) => [name, new SavedList(name === 'findings' ? withCarriers : undefined)]),
  ) as Lists;
  try {
    const report = await read(file, lists, today).catch((error: unknown) => {
      throw error instanceof UserError
        ? new UserError(`Cannot read the ${what} ${file}: ${error.message}.`)
        : error;
    });
    return await use(report);
  } finally {
    for (const list of Object.values(lists)) list.close();
  }
}
