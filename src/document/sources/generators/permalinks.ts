/** Fills a pattern such as `/:year/:month/:title/`. A placeholder that is not known becomes `*`, which matches any text. */
export function permalink(pattern: string, date: string | undefined, values: Record<string, string>): string {
  const [, year, month, day] = /^(\d{4})-(\d\d?)-(\d\d?)/.exec(date ?? '') ?? [];
  const all: Record<string, string | undefined> = {
    year,
    month: month?.padStart(2, '0'),
    day: day?.padStart(2, '0'),
    ...values,
  };
  return `/${pattern.replace(/:([a-z_]+)(\[[^\]]*\])?/g, (_all, name: string, slice?: string) => (slice ? undefined : all[name]) ?? '*')}`.replace(
    /\/{2,}/g,
    '/',
  );
}
