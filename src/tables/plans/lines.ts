// Reads plans that are lines of text: pairs of URLs with spaces or an arrow between them.
import { UserError } from '../../errors.js';
import { looksLikeUrl } from '../columns.js';
import type { Row } from '../layout.js';
import { namesNewFirst } from './columns.js';
import { asRule, HAS_CONDITION } from './rule.js';

const ARROW = /\s*(?:[-=]+>|[→⇒➜])\s*|\s+(?:[>–—-]|to)\s+(?=["']?(?:\/|https?:))/;
const BEFORE_URL = /\s+(?=["']?(?:\/|https?:\/\/))/i;
/** Matches a line in which spaces, and no other separator, stand between two URLs. */
const SPACED_PAIR =
  /^\s*["']?(?:[~^/]|https?:)(?:(?![,;|]["']?(?:\/|https?:))\S)*(?<![,;|]) +["']?(?:\/|https?:)/i;

/** Whether a sample is lines of rules. A semicolon or a comma in such a file is no separator of columns. */
export function holdsRuleLines(sample: string): boolean {
  const lines = sample.split('\n', 500).filter((line) => line.includes('/') && !/^\s*#/.test(line));
  return lines.filter((line) => SPACED_PAIR.test(line)).length * 2 > lines.length;
}

export function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, (_all, quote: string, inner: string) =>
    inner.replaceAll(quote + quote, quote),
  );
}

/** Reads `/old /new`, with perhaps an arrow between them, a status after them, or a semicolon at the end. */
function pairIn(row: Row, line: string): Row {
  const [first = '', ...rest] = line.split(ARROW.test(line) ? ARROW : BEFORE_URL);
  if (rest.length > 1) return { ...row, fault: 'it holds more than two URLs' };
  const last = (rest[0] ?? first).replace(/\s*;$/, '');
  const [, written = last, code, more] = /^(.*?)\s+(\d{3}!?)(\s.*)?$/s.exec(last) ?? [];
  if (rest.length === 0)
    return code?.startsWith('410') && !more
      ? asRule({ ...row, url: written }, undefined, 410)
      : { ...row, url: unquoted(first) };
  // Netlify writes the parameters of a query as fields between the two URLs.
  const [url = '', ...parameters] = first.split(/\s+(?=[^\s=]+=\S*(?:\s|$))/);
  const query = parameters.length > 0 ? `?${parameters.join('&')}` : '';
  // The last word of `/price list.pdf` belongs to the URL, but that of `/new <- /old` or `/a becomes /b` does not.
  const hasWordsBetween = !ARROW.test(line) && /\s[^\s./"']+$/.test(url);
  const faultAfter = more?.includes('=') ? HAS_CONDITION : more && 'more text follows its status';
  const fault = hasWordsBetween
    ? 'the text between its URLs is not understood. Write /old -> /new'
    : faultAfter;
  return asRule(
    { ...row, url: unquoted(url) + query, fault },
    unquoted(written),
    code ? parseInt(code) : undefined,
  );
}

/** Returns a function that reads the lines of one file in turn. It returns undefined for a line that holds no rule. */
export function ruleReader(): (content: string, line: number) => Row | undefined {
  let hasStarted = false;
  return (content, number) => {
    const line = content.replace(/^\s*#.*|\s#\s.*/s, '').trim();
    const row: Row = { line: number, cells: [line], url: line, weight: 1 };
    if (line === '') return undefined;
    const isUrl =
      looksLikeUrl(unquoted(line)) || /^["']?[~^/]|^[^\s:/]*[:/.%]\S|^(?:undefined|null)$/.test(line);
    if (!hasStarted && !isUrl && namesNewFirst(line))
      throw new UserError('its first line names the new URL first. Save it as CSV with that header');
    hasStarted ||= isUrl;
    return isUrl ? pairIn(row, line) : hasStarted ? { ...row, fault: 'it is not a URL' } : undefined;
  };
}
