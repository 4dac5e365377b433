// Reads the redirects in a config file of nginx, Apache or Caddy. The blocks around a rule decide what it means, so a
// rule is used only if each of them is understood.
import { text as wholeText } from 'node:stream/consumers';
import { looksLikeUrl } from '../columns.js';
import type { Row } from '../layout.js';
import { unquoted } from './lines.js';
import { asRule, HAS_CONDITION, IS_PATTERN, NO_REDIRECT } from './rule.js';
import { statusIn } from './status.js';

/** A directive and its arguments. If it opens a block, the statements inside have it as their `parent`. */
interface Statement {
  line: number;
  words: string[];
  parent?: Statement;
}

const DIRECTIVE =
  /^[ \t]*(?:Redirect\w*|Rewrite(?:Rule|Cond|Engine)|rewrite|location|map|return|redir)[ \t]+(?:["/^$~=%.(]|\d{3}\b|(?:on|permanent|temp|gone|seeother)\b(?![ \t]*[,;]))/im;
/** A brace or a semicolon is a token of its own, except inside a URL or a placeholder such as `{uri}`. */
const TOKEN = /"[^"]*"|'[^']*'|#.*|(?:\{[\w.]+\}|;(?=[^\s}])|[^\s{};])+|[{};]/g;
const GROUPS_ONLY = /^(?:http|server|<VirtualHost|<IfModule|route|handle)$/i;
const SITE_ADDRESS = /^(?:https?:\/\/)?([\w*-]+(?:\.[\w-]+)+|localhost|)(?::\d+)?,?$/;
const NAMES_REDIRECT = /redir|new|target|dest|moved/i;

export function isServerConfig(sample: string): boolean {
  return DIRECTIVE.test(sample);
}

function statementsOf(source: string): Statement[] {
  const statements: Statement[] = [];
  let parent: Statement | undefined;
  for (const [index, content] of source.split(/\r\n|[\r\n]/).entries()) {
    // Apache's `<Name …>` and `</Name>` are rewritten as braces.
    const text = content.replace(/^\s*<\/\w+>/, '}').replace(/^(\s*<\w.*)>\s*$/, '$1 {');
    let words: string[] = [];
    for (const token of [...(text.match(TOKEN) ?? []).filter((word) => !word.startsWith('#')), ';']) {
      if (!/^[{};]$/.test(token)) {
        words.push(unquoted(token));
        continue;
      }
      if (words.length > 0) statements.push({ line: index + 1, words, parent });
      if (token === '{') parent = words.length > 0 ? statements.at(-1) : { line: index + 1, words, parent };
      if (token === '}') parent = parent?.parent;
      words = [];
    }
  }
  return statements;
}

/** Returns the first host of each block that describes a site. */
function hostsOfBlocks(statements: Statement[]): Map<Statement, string> {
  const hosts = new Map<Statement, string>();
  for (const statement of statements) {
    const [name = '', value = ''] = statement.words;
    const [block, address] = /^server_?name$/i.test(name) ? [statement.parent, value] : [statement, name];
    const host = block && (block !== statement || !block.parent) && SITE_ADDRESS.exec(address)?.[1];
    if (block && typeof host === 'string' && !hosts.has(block)) hosts.set(block, host);
  }
  return hosts;
}

/** An nginx map only sets a variable. Returns the status that the variable is sent with, if it is sent at all. */
function statusOfMap(variable: string, statements: Statement[]): number | undefined {
  const uses = statements
    .map(({ words }) => words)
    .filter(
      ([name = '', ...rest]) =>
        !/^(?:map|if)$/.test(name) && rest.some((word) => word.match(/\$\w+/g)?.includes(variable)),
    );
  if (uses.length === 0) return NAMES_REDIRECT.test(variable) ? 301 : undefined;
  const statuses = new Set(
    uses.map(([name, first = '', , flag = '']) => {
      if (name === 'return') return statusIn(first);
      return name === 'rewrite' ? statusIn(flag.replace('redirect', '302')) : undefined;
    }),
  );
  return statuses.size === 1 ? [...statuses][0] : undefined;
}

/** Reads Apache's `Redirect` or Caddy's `redir`. Both answer 302 unless they name a status. */
function directiveIn(row: Row, [name = '', ...words]: string[]): Row {
  const startsWithStatus = statusIn(words[0] ?? '') !== undefined || /^\d+$/.test(words[0] ?? '');
  const [written] = name === 'redir' ? words.splice(2, 1) : words.splice(0, Number(startsWithStatus));
  const status =
    written === undefined ? (/permanent/i.test(name) ? 301 : 302) : (statusIn(written) ?? parseInt(written));
  const [url = '', target, ...more] = words;
  const isPlain = looksLikeUrl(url) && more.length === 0 && !Number.isNaN(status);
  return isPlain
    ? asRule({ ...row, url }, target, status)
    : { ...row, fault: 'it is not a plain redirect of one URL' };
}

class ServerConfig {
  readonly #statements: Statement[];
  readonly #hosts: Map<Statement, string>;
  readonly #hasSeveralHosts: boolean;
  readonly #statusOfMaps = new Map<string, number | undefined>();

  constructor(source: string) {
    this.#statements = statementsOf(source);
    this.#hosts = hostsOfBlocks(this.#statements);
    this.#hasSeveralHosts = new Set(this.#hosts.values()).size > 1;
  }

  rules(): Row[] {
    return this.#statements.flatMap((statement) => this.#ruleIn(statement) ?? []);
  }

  #ruleIn({ line, words, parent }: Statement): Row | undefined {
    const row: Row = { line, cells: [words.join(' ')], url: '', weight: 1 };
    const [name = '', second = '', third] = words;
    const [block, first = '', last = ''] = parent?.words ?? [];
    if (block === 'map' && /^(?:[~/]|https?:)/.test(name)) {
      if (!this.#statusOfMaps.has(last)) this.#statusOfMaps.set(last, statusOfMap(last, this.#statements));
      const status = this.#statusOfMaps.get(last);
      if (status === undefined)
        return { ...row, fault: `${NO_REDIRECT}, since no line such as “return 301 ${last};” uses its map` };
      if (!/^\$(?:request_)?uri$/.test(first)) return { ...row, fault: HAS_CONDITION };
      return asRule({ ...row, url: name }, second, status);
    }
    if (/^(?:RedirectMatch|RewriteRule|rewrite)$/i.test(name)) return { ...row, fault: IS_PATTERN };
    if (/^(?:Redirect(?:Permanent|Temp)?|redir)$/i.test(name))
      return this.#within(parent, directiveIn(row, words));
    if (name !== 'return') return undefined;
    if (block !== 'location' || first !== '=')
      return { ...row, fault: block === 'if' ? HAS_CONDITION : IS_PATTERN };
    const [code, target] = looksLikeUrl(second) ? ['302', second] : [second, third];
    const rule = asRule({ ...row, url: last }, target?.replace('$is_args$args', ''), Number(code));
    return this.#within(parent?.parent, rule);
  }

  /** Returns a rule as the blocks around it limit it. In a file with several sites, its URL gets its site's host. */
  #within(block: Statement | undefined, rule: Row): Row {
    if (!block || rule.fault) return rule;
    const host = this.#hosts.get(block);
    const [name = '', matcher] = block.words;
    const isGroup = GROUPS_ONLY.test(name) && (matcher === undefined || name.startsWith('<'));
    if (host === undefined)
      return isGroup ? this.#within(block.parent, rule) : { ...rule, fault: HAS_CONDITION };
    if (!this.#hasSeveralHosts) return rule;
    return /^[\w.-]+$/.test(host)
      ? { ...rule, url: `https://${host}${rule.url}` }
      : { ...rule, fault: 'the file has several sites, and its block does not name one host' };
  }
}

export async function rulesInServerConfig(text: AsyncIterable<string>): Promise<Row[]> {
  return new ServerConfig(await wholeText(text)).rules();
}
