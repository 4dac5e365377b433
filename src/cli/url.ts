import { Option, type Command } from 'commander';
import { UserError } from '../errors.js';
import { visible } from '../uri/characters.js';
import { buildUrl, CONTEXTS, decodeUrl, encodeUrl, type UrlPart } from '../uri/encode.js';
import { LEVELS, type Level } from '../uri/keys.js';
import { print } from './output.js';

type Format = 'text' | 'json';

const FORMAT = new Option('--format <name>', 'what stdout gets').choices(['text', 'json']).default('text');

/** Prints one converted line for each argument or, if there are no arguments, for each line of stdin. */
async function filter(words: string[], convert: (text: string) => string): Promise<void> {
  const batches = words.length > 0 ? [words] : (await import('../tables/source.js')).linesOfStdin();
  // Decoding can uncover escape sequences, which a terminal would obey.
  const shown = process.stdout.isTTY ? visible : String;
  let line = 0;
  for await (const batch of batches) {
    let output = '';
    try {
      for (const text of batch) {
        line++;
        output += `${shown(convert(text))}\n`;
      }
    } catch (error) {
      throw error instanceof UserError && words.length === 0
        ? new UserError(`Line ${line}: ${error.message}`)
        : error;
    } finally {
      await print([output]);
    }
  }
}

function parameterOf(pair: string): [string, string] {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new UserError(`"${pair}" is not a parameter. Write it as name=value.`);
  return [pair.slice(0, equals), pair.slice(equals + 1)];
}

export function addUrl(program: Command): void {
  const url = program.command('url').description('explain, encode, decode, normalize or build URLs, offline');
  const as = (byDefault: UrlPart): Option =>
    new Option('--as <part>', 'where in a URL the text stands').choices(CONTEXTS).default(byDefault);

  url
    .command('explain')
    .description('show its parts, what a browser requests, its findings and the fix')
    .argument('<url>', 'as it is written in a link')
    .option('--page <url>', 'the page that holds the link')
    .addOption(FORMAT)
    .action(async (text: string, { page, format }: { page?: string; format: Format }) => {
      const [{ explainUrl }, { explanationText }] = await Promise.all([
        import('../commands/url/explain-url.js'),
        import('./explanation.js'),
      ]);
      const explanation = explainUrl(text, { page });
      await print([
        format === 'json' ? `${JSON.stringify(explanation, null, 2)}\n` : explanationText(explanation),
      ]);
    });

  url
    .command('encode')
    .description('percent-encode a URL or a part of one')
    .argument('[text...]', 'default: each line of stdin')
    .addOption(as('url'))
    .action((words: string[], options: { as: UrlPart }) => filter(words, (text) => encodeUrl(text, options)));

  url
    .command('decode')
    .description('decode a URL or a part of one. Only --as form reads + as a space')
    .argument('[text...]', 'default: each line of stdin')
    .addOption(as('query-value'))
    .action((words: string[], options: { as: UrlPart }) => filter(words, (text) => decodeUrl(text, options)));

  url
    .command('normalize')
    .description('print the form in which spellings of one page are equal')
    .argument('[url...]', 'default: each line of stdin')
    .addOption(new Option('--level <name>', 'how much to merge').choices(LEVELS).default('analytics'))
    .option('--strip-tracking', 'drop tracking parameters such as utm_source')
    .addOption(FORMAT)
    .action(async (words: string[], options: { level: Level; stripTracking?: boolean; format: Format }) => {
      const { normalizeUrl } = await import('../uri/normalize.js');
      await filter(words, (text) => {
        const result = normalizeUrl(text, options);
        return options.format === 'json' ? JSON.stringify(result) : result.normalized;
      });
    });

  url
    .command('build')
    .description('add parameters to a URL, each encoded once')
    .argument('<base>', 'a URL, which may have parameters and a fragment already')
    .argument('[name=value...]', 'a parameter in plain text, which replaces any of the same name')
    .action((base: string, pairs: string[]) =>
      filter([base], (text) => buildUrl(text, pairs.map(parameterOf))),
    );

  url
    .command('slug')
    .description('make a hyphenated path segment')
    .argument('<text...>', 'the text, such as a title')
    .option('--ascii', 'spell the slug in ASCII letters')
    .action(async (words: string[], options: { ascii?: boolean }) => {
      const { slugify } = await import('../uri/slug.js');
      await filter([words.join(' ')], (text) => slugify(text, options));
    });
}
