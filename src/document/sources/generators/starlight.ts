import { join } from 'node:path';
import { filesAndFoldersIn } from '../../load/walk.js';
import { githubIds, githubSlug, withTypographicDashes } from '../heading-ids.js';
import {
  addressOfCode,
  baseOf,
  copied,
  isUnderscored,
  UnknownRoutes,
  withExtensions,
  withoutExtension,
  type Generator,
} from './generator.js';
import { exportedBy, scriptOf } from './script-config.js';

const LOCALE = /^[a-z]{2}(?:-[a-z]+)?$/i;

export const starlight: Generator = {
  configs: withExtensions('astro.config', 'mjs ts js mts'),
  rulesOf({ path, config: text }) {
    if (!text.includes('starlight')) throw new UnknownRoutes();
    const whole = scriptOf(text);
    const config = exportedBy(whole);
    const source = config.setting('srcDir') ?? 'src';
    const isOfFiles = config.object('build').literal('format') === 'file';
    const locales = /\blocales\b/.test(whole.text)
      ? [
          ...filesAndFoldersIn(join(path, source, 'content/docs')).filter((name) => LOCALE.test(name)),
          ...(whole.object('locales').text.match(/[\w-]+(?=['"]?\s*:\s*\{)/g) ?? []),
        ]
      : [];
    const [main = 'root'] = whole.allStrings('defaultLocale');
    return {
      mounts: [
        {
          folder: `${source}/content/docs`,
          publish(file, front) {
            if (!/(?:^|\/)[^_][^/]*\.(?:mdx?|markdown|mdoc)$/.test(file)) return undefined;
            const slug =
              front.at('slug').text ??
              withoutExtension(file)
                .split('/')
                .map((name) => githubSlug(name))
                .join('/');
            const address = baseOf(slug).replace(/\/index\/$/, '/');
            return {
              address: isOfFiles ? address.replace(/(?<=.)\/$/, '.html') : address,
              isDraft: front.at('draft').value === true,
            };
          },
        },
        {
          folder: `${source}/pages`,
          publish: (file) => (isUnderscored(file) ? undefined : { address: addressOfCode(file) }),
        },
        copied(config.setting('publicDir') ?? 'public'),
      ],
      flavor: {
        headingIds(headings) {
          const texts = headings
            .filter(({ level, isHtml }) => level > 0 && !isHtml)
            .map(({ text: words, attributes }) => words + attributes);
          const ids = withTypographicDashes(texts, githubIds);
          // Astro before version 6 drops a hyphen at the end.
          return ['_top', ...ids, ...ids.map((id) => id.replace(/-$/, ''))];
        },
        linksBareUrls: true,
      },
      base: baseOf(config.setting('base')),
      addresses: config.object('redirects').pairs.map(([from]) => from.replace(/\[[^/]*\]/g, '*')),
      built: ['/sitemap*.xml', '/pagefind/*', ...(text.includes('llms') ? ['/llms*.txt'] : [])],
      bundlesFiles: true,
      namesFile: (_path, { attribute, role }) => attribute === 'markdown' && role === 'asset',
      fallback: (address) =>
        address.replace(/^\/([^/]+)/, (all, name: string) =>
          locales.includes(name) ? (main === 'root' || !locales.includes(main) ? '' : `/${main}`) : all,
        ),
    };
  },
};
