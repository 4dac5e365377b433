import type { z } from 'zod';
import { UserError } from '../errors.js';
import {
  findingSchema,
  headSchema,
  pageSchema,
  variantGroupSchema,
  type ReportView,
} from '../model/report.js';
import type { HasTrait } from '../model/traits.js';
import { SavedLists } from '../store/saved-lists.js';
import { assertNotNewer, checked, membersOf } from './read-json.js';

const LISTS: Record<string, z.ZodType> = {
  pages: pageSchema,
  findings: findingSchema,
  variant_groups: variantGroupSchema,
  loose_groups: variantGroupSchema,
};

async function read(file: string, lists: SavedLists, hasTraitToday: HasTrait): Promise<ReportView> {
  const head: Record<string, unknown> = {};
  const assertOurs = (): void => {
    assertNotNewer(head['schema_version'], 1);
    if (!headSchema.shape.tool.safeParse(head['tool']).success)
      throw new UserError('it is not a JSON report of hreflint');
  };
  // A fault in an item matters only once the head, which may come last, has shown what kind of file this is.
  let firstFault: Error | undefined;
  for await (const { name, value, isItem } of membersOf(
    file,
    Object.keys(headSchema.shape),
    Object.keys(LISTS),
  )) {
    if (!isItem) head[name] = value;
    else if (!firstFault && LISTS[name]) {
      try {
        lists.add(name, checked(LISTS[name], value, name));
      } catch (error) {
        firstFault = error as Error;
      }
    }
  }
  assertOurs();
  if (firstFault) throw firstFault;
  const valid = checked(headSchema, head, '');
  return {
    ...valid,
    hasTrait: (code, trait) => valid.codes[code]?.traits?.includes(trait) ?? hasTraitToday(code, trait),
    pages: lists.list('pages'),
    findings: lists.list('findings'),
    variant_groups: lists.list('variant_groups'),
    loose_groups: lists.list('loose_groups'),
  };
}

/** Opens a saved JSON report of any size. `what` names the file in a refusal. It is valid only inside `use`. Reports of 0.1 name no traits, so today's rules stand in. */
export async function withSavedReport<Result>(
  file: string,
  what: string,
  hasTraitToday: HasTrait,
  use: (report: ReportView) => Result | Promise<Result>,
): Promise<Result> {
  const lists = new SavedLists();
  try {
    const report = await read(file, lists, hasTraitToday).catch((error: unknown) => {
      throw error instanceof UserError
        ? new UserError(`Cannot read the ${what} ${file}: ${error.message}.`)
        : error;
    });
    return await use(report);
  } finally {
    lists.close();
  }
}
