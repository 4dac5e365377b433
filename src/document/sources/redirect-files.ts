import { join } from 'node:path';
import { Data, textOf } from './front-matter.js';

/** The places of a `_redirects` file, which Netlify, Cloudflare and GitLab read from the root of the built site. */
const REDIRECTS = ['_redirects', 'static/_redirects', 'public/_redirects', 'docs/_redirects'];

function netlifyRules(folder: string): [from: string, status: string][] {
  const lines = REDIRECTS.flatMap((name) => textOf(join(folder, name)).split('\n'));
  const tables = Data.parse(textOf(join(folder, 'netlify.toml')), true).at('redirects').items;
  return [
    ...lines.map((line): [string, string] => [
      line.trim().split(/\s/, 1)[0] ?? '',
      /\s(\d{3})\b/.exec(line)?.[1] ?? '',
    ]),
    ...tables.map((rule): [string, string] => [rule.at('from').text ?? '', rule.at('status').text ?? '']),
  ];
}

/** Returns the addresses that the redirect files in a folder answer for. A `*` matches any text. */
export function redirectedIn(folder: string): string[] {
  const vercel = Data.parse(textOf(join(folder, 'vercel.json')), false);
  const sources = [
    // A rule with a status such as 404 serves the error page.
    ...netlifyRules(folder).flatMap(([from, status]) => (status.startsWith('4') ? [] : from)),
    ...['redirects', 'rewrites'].flatMap((key) =>
      vercel.at(key).items.flatMap((rule) => rule.at('source').texts),
    ),
  ];
  return (
    sources
      .map((from) => from.replace(/:\w+(?:\([^()]*\))?[*+?]?|\([^()]*\)/g, '*'))
      // A rule for every address says nothing about any one of them.
      .filter((from) => from.startsWith('/') && !/^[/*]*\*[/*]*$/.test(from))
  );
}
