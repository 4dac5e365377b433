import { Cookie, CookieJar } from 'tough-cookie';
import * as z from 'zod';
import { UserError } from '../../errors.js';

const exported = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string().optional(),
  path: z.string().optional(),
  secure: z.boolean().optional(),
});
type Seed = z.infer<typeof exported>;

/** A JSON cookie file is either a browser extension's list of cookies or Playwright's storage state. */
const exportedList = z.union([
  z.array(exported),
  z.object({ cookies: z.array(exported) }).transform(({ cookies }) => cookies),
]);

function seedsOfLine(line: string): Seed[] | undefined {
  // In a tab-separated line, a field may be empty. If an editor has turned the tabs into spaces, the expiry field is
  // recognised by its digits.
  const netscape =
    /^(?:#HttpOnly_)?([^\s#]+) *\t *(?:true|false) *\t *(\S+) *\t *(true|false) *\t[^\t]*\t *([^\t]+?) *(?:\t\s*([^\t]*).*)?$/i.exec(
      line,
    ) ??
    /^(?:#HttpOnly_)?([^\s#]+)\s+(?:true|false)\s+(\S+)\s+(true|false)\s+(?:-?[\d.]+\s+)?(\S+)\s*(.*)$/i.exec(
      line,
    );
  if (netscape) {
    const [, domain, path, secure = '', name = '', value = ''] = netscape;
    return [{ domain, path, secure: secure.toLowerCase() === 'true', name, value }];
  }
  if (line === '' || line.startsWith('#')) return [];
  const pairs = line
    .replace(/^cookie:/i, '')
    .split(';')
    .filter((pair) => pair.trim() !== '')
    .map((pair) => /^\s*([^\s=]+)\s*=(.*)$/.exec(pair));
  return pairs.includes(null)
    ? undefined
    : pairs.map((pair) => ({ name: pair?.[1] ?? '', value: pair?.[2]?.trim() ?? '' }));
}

// Error messages must not quote the file, because it holds secrets.
function seedsOf(text: string, file: string): Seed[] {
  const layouts = 'Use a cookies.txt, a JSON export from a browser, or name=value lines.';
  if (/^\s*[[{]/.test(text)) {
    try {
      return exportedList.parse(JSON.parse(text));
    } catch {
      throw new UserError(
        `The cookie file ${file} is not a JSON list of cookies with name and value. ${layouts}`,
      );
    }
  }
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const seeds = seedsOfLine(line.trim());
    if (!seeds) throw new UserError(`${file}:${index + 1}: this line is not a cookie. ${layouts}`);
    return seeds;
  });
}

/**
 * Returns a jar with the file's cookies that belong to one of `origins`. Expiry dates are ignored: the site decides
 * whether a cookie is still valid.
 */
export function seededJar(text: string, file: string, origins: string[]): CookieJar {
  const jar = new CookieJar(undefined, { prefixSecurity: 'unsafe-disabled', rejectPublicSuffixes: false });
  let seeded = 0;
  for (const { name, value, domain = '', path = '/', secure } of seedsOf(text, file)) {
    for (const origin of origins) {
      if (!`.${new URL(origin).hostname}`.endsWith(domain && `.${domain.replace(/^\./, '').toLowerCase()}`))
        continue;
      jar.setCookieSync(new Cookie({ key: name, value, path, secure }), origin);
      seeded++;
    }
  }
  if (seeded === 0)
    throw new UserError(
      `The cookie file ${file} has no cookie for ${origins.join(' or ')}. Log in there and export it again.`,
    );
  return jar;
}
