const KEPT = [301, 302, 307, 308, 410] as const;

/** What an old URL is to answer. */
export type PlannedStatus = (typeof KEPT)[number];

const WORDS: Record<string, number> = { permanent: 301, temporary: 302, temp: 302, seeother: 303, gone: 410 };
const CODE =
  /^(?:r=?|(?:(?:http|moved|permanent\w*|temporar\w+|found|gone|redirect)[ (:–-]+)*)(200|30[12378]|40[134]|410|451)(?:[!)]|[ :–-][a-z ()–-]*)?$/;

export function isPlannedStatus(status: number): status is PlannedStatus {
  return KEPT.some((kept) => kept === status);
}

/** Reads a status that redirect files use, such as `301`, `301!`, `302 Found`, `Temporary (302)` or `permanent`. */
export function statusIn(cell: string | number): number | undefined {
  const written = String(cell).normalize('NFKC').trim().toLowerCase();
  // A spreadsheet may format the number as `302,00` or `3.02E+02`.
  const text = String(Number(written.replace(',', '.')) || written);
  const code = CODE.exec(text)?.[1];
  const word = text.replace(/ redirect$/, '');
  return code ? Number(code) : Object.hasOwn(WORDS, word) ? WORDS[word] : undefined;
}
