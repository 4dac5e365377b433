// Reads plans that are lines of text: pairs with spaces or an arrow between them, and the config files of servers.
import { UserError } from '../../errors.js';
import { looksLikeUrl } from '../columns.js';
import type { Row } from '../layout.js';
import { namesNewFirst } from './columns.js';
import { asRule, HAS_CONDITION, IS_PATTERN } from './rule.js';
import { statusIn } from './status.js';

const ARROW = /\s*(?:[-=]+>|[→⇒➜])\s*|\s+>\s+/;
const BEFORE_URL = /\s+(?=["']?(?:\/|https?:\/\/))/i;
const DIRECTIVE =
  /^[ \t]*(?:Redirect\w*|Rewrite(?:Rule|Cond|Engine)|rewrite|location|map|return|redir)[ \t]+(?:["/^$~=%.(]|\d{3}\b|(?:on|permanent|temp|gone|seeother)\b(?![ \t]*[,;]))/im;
/** Matches a line in which spaces, and no other separator, stand between two URLs. */
const SPACED_PAIR =
  /^\s*["']?(?:[~^/]|https?:)(?:(?![,;|]["']?(?:\/|https?:))\S)*(?<![,;|]) +["']?(?:\/|https?:)/i;
const LOCATION = /^location\s+=\s*("[^"]*"|\S+)\s*\{\s*return\s+(\d+)\s*("[^"]*"|[^\s;]*);\s*\}$/;
/** Matches the lines of a server's config that may redirect. Its other lines are of no interest. */
const MAY_REDIRECT = /^(?:Redirect|RewriteRule|rewrite\s|return\s|redir\s|["'~^/]|https?:)/i;

/** Whether a sample is lines of rules. A semicolon or a comma in such a file is no separator of columns. */
export function holdsRuleLines(sample: string): boolean {
  const lines = sample.split('\n', 500).filter((line) => line.includes('/') && !/^\s*#/.test(line));
  return DIRECTIVE.test(sample) || lines.filter((line) => SPACED_PAIR.test(line)).length * 2 > lines.length;
}

function unquoted(text: string): string {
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
  const fault =
    more === undefined ? undefined : more.includes('=') ? HAS_CONDITION : 'more text follows its status';
  return asRule(
    { ...row, url: unquoted(url) + query, fault },
    unquoted(written),
    code ? parseInt(code) : undefined,
  );
}

/** Reads Apache's `Redirect` or Caddy's `redir`. Both answer 302 unless they name a status. */
function directiveIn(row: Row, [name = '', ...words]: string[]): Row {
  const isCaddy = name === 'redir';
  const written = isCaddy
    ? words.splice(2)[0]
    : statusIn(words[0] ?? '') || /^\d+$/.test(words[0] ?? '')
      ? words.shift()
      : undefined;
  const status =
    written === undefined ? (/permanent/i.test(name) ? 301 : 302) : (statusIn(written) ?? parseInt(written));
  const [url = '', target, ...more] = words;
  const isPlain = looksLikeUrl(url) && more.length === 0 && !Number.isNaN(status);
  return isPlain
    ? asRule({ ...row, url }, target, status)
    : { ...row, fault: 'it is not a plain redirect of one URL' };
}

/** Returns a function that reads the lines of one file in turn. It returns undefined for a line that holds no rule. */
export function ruleReader(sample: string): (content: string, line: number) => Row | undefined {
  const isConfig = DIRECTIVE.test(sample);
  let hasStarted = false;
  let conditions = 0;
  return (content, number) => {
    const line = content.replace(/^\s*#.*|\s#\s.*/s, '').trim();
    const row: Row = { line: number, cells: [line], url: line, weight: 1 };
    conditions +=
      Number(/^<(?:If|Else|ElseIf|Location\w*)[\s>]/i.test(line)) -
      Number(/^<\/(?:If|Else|ElseIf|Location\w*)>/i.test(line));
    const [, path, code, target = ''] = LOCATION.exec(line) ?? [];
    if (path)
      return asRule(
        { ...row, url: unquoted(path) },
        unquoted(target).replace('$is_args$args', ''),
        Number(code),
      );
    if (line === '' || (isConfig && !MAY_REDIRECT.test(line))) return undefined;
    if (conditions > 0) return { ...row, fault: HAS_CONDITION };
    if (/^(?:RedirectMatch|RewriteRule|rewrite)\s/i.test(line)) return { ...row, fault: IS_PATTERN };
    if (/^(?:Redirect(?:Permanent|Temp)?|redir|return)\s/i.test(line) && isConfig)
      return directiveIn(row, (line.match(/"[^"]*"|\S+/g) ?? []).map(unquoted));
    const isUrl =
      looksLikeUrl(unquoted(line)) || /^["']?[~^/]|^[^\s:/]*[:/.%]\S|^(?:undefined|null)$/.test(line);
    if (!hasStarted && !isUrl && namesNewFirst(line))
      throw new UserError('its first line names the new URL first. Save it as CSV with that header');
    hasStarted ||= isUrl;
    return isUrl ? pairIn(row, line) : hasStarted ? { ...row, fault: 'it is not a URL' } : undefined;
  };
}
