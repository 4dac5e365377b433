import { hint, type Hint } from '../messages/hints.js';
import { count, shorten } from '../messages/wording.js';
import { maskPasswords } from '../secrets/passwords.js';
import type { ListLayout, Row } from './layout.js';
import { IS_DRAFT } from './plans/rule.js';
import { readList, type ListChoices } from './read-list.js';
import type { ListSummary } from './schema.js';

const NAMED_ROWS = 100;

/** A list that is being read. It counts the readable and the unreadable rows as they pass. */
export class ListRows {
  readonly layout: ListLayout;
  readonly #file: string;
  readonly #rows: AsyncGenerator<Row[]>;
  readonly #account: Pick<ListSummary, 'rows' | 'total' | 'unreadable' | 'unreadable_rows'> = {
    rows: 0,
    total: 0,
    unreadable: 0,
    unreadable_rows: [],
  };

  #drafts = 0;

  /** `source` takes the place of the file's own rows, if they come from elsewhere. */
  constructor(file: string, choices: ListChoices, source = readList(file, choices)) {
    ({ layout: this.layout, rows: this.#rows } = source);
    this.#file = file;
  }

  /** Calls `use` with each readable row, and yields every batch. `use` may still reject a row by setting its `fault`. */
  async *read(use: (row: Row) => void, signal?: AbortSignal): AsyncGenerator<Row[]> {
    const account = this.#account;
    for await (const batch of this.#rows) {
      for (const row of batch) {
        if (row.fault === undefined) use(row);
        if (row.fault === undefined) {
          account.rows++;
          account.total += row.weight;
        } else if (row.fault === IS_DRAFT) {
          this.#drafts++;
        } else if (account.unreadable++ < NAMED_ROWS) {
          account.unreadable_rows.push({ line: row.line, cause: shorten(maskPasswords(row.fault), 200) });
        }
      }
      yield batch;
      if (signal?.aborted) return;
    }
  }

  async readAll(use: (row: Row) => void, signal?: AbortSignal): Promise<void> {
    for await (const batch of this.read(use, signal)) batch.length = 0;
  }

  summary(): Omit<ListSummary, 'level' | 'distinct' | 'groups' | 'loose_groups'> {
    const { kind, column, metric, isDecoded } = this.layout;
    return { kind, column, metric, decoded: isDecoded, ...this.#account };
  }

  notices(): Hint[] {
    const { unreadable, unreadable_rows: named } = this.#account;
    const examples = named
      .slice(0, 3)
      .map(({ line, cause }) => `row ${line}: ${cause}`)
      .join('; ');
    const values = {
      rows: count(unreadable, 'row'),
      file: this.#file,
      examples: examples + (unreadable > 3 ? '; …' : ''),
    };
    return [
      ...this.layout.notices.slice(0, 10),
      ...(this.#drafts > 0 ? [hint('rows_to_review', { rows: count(this.#drafts, 'row') })] : []),
      ...(unreadable > 0 ? [hint('unreadable_rows', values)] : []),
    ];
  }
}
