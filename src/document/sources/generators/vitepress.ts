import { join, posix } from 'node:path';
import { vitepressSlug } from '../../../uri/heading-slug.js';
import type { Flavor } from '../../extract/markdown/flavor.js';
import { textOf } from '../front-matter.js';
import { needsId, numbered, withAndWithoutEmoji } from '../heading-ids.js';
import { baseOf, copied, fileMatcher, withExtensions, type Generator } from './generator.js';
import { exportedBy, scriptOf } from './script-config.js';

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt' };
const PARAMETER = /:(\w+)(\(\.\*\)|[*+])?/g;

/** Returns a function that applies one entry of `rewrites`, such as `'en/:rest*': ':rest*'`. */
function rewriterOf([from, to = from]: [string, string | undefined]): (path: string) => string | undefined {
  const source = from
    .replace(/\.(?!\*)/g, '\\.')
    .replace(PARAMETER, (_all, name: string, many?: string) => `(?<${name}>${many ? '.*' : '[^/]+'})`);
  const pattern = new RegExp(`^${source}$`);
  return (path) => (pattern.test(path) ? path.replace(pattern, to.replace(PARAMETER, '$$<$1>')) : undefined);
}

/** From version 2 on, VitePress turns the fragment of each link into a slug. */
function flavorIn(folder: string): Flavor {
  const isFirstVersion = ['.', '..'].some((above) =>
    /"vitepress": *"[~^]?1\./.test(textOf(join(folder, above, 'package.json'))),
  );
  return {
    headingIds: (headings) =>
      withAndWithoutEmoji(headings.filter(needsId), (texts) => [
        ...numbered(texts.map(vitepressSlug)),
        // Version 1 keeps the name of an entity such as `&amp;` in the id.
        ...texts.map((text) => vitepressSlug(text.replace(/[&<>]/g, (sign) => ` ${ENTITIES[sign]} `))),
      ]),
    linksBareUrls: true,
    fragments: isFirstVersion ? 'exact' : 'slugified',
  };
}

export const vitepress: Generator = {
  configs: [
    ...withExtensions('.vitepress/config', 'ts mts js mjs'),
    ...withExtensions('.vitepress/config/index', 'ts mts js mjs'),
    '.vitepress',
  ],
  rulesOf(site) {
    const config = exportedBy(scriptOf(site.config));
    const source = config.setting('srcDir') ?? '.';
    // This throws if the rewrites are a function, or are kept elsewhere.
    if (config.source('rewrites') !== '…') config.setting('rewrites');
    const rewriters = config.object('rewrites').pairs.map(rewriterOf);
    const isExcluded = fileMatcher(config.allStrings('srcExclude'));
    return {
      mounts: [
        copied(posix.join(source, 'public')),
        {
          folder: source,
          publish(file) {
            if (!file.endsWith('.md')) return undefined;
            const path = rewriters.map((rewrite) => rewrite(file)).find(Boolean) ?? file;
            return {
              address: `/${path.replace(/\.md$/, '.html').replace(/\[[^/]*\]/g, '*')}`,
              isDraft: isExcluded(file),
            };
          },
        },
      ],
      flavor: flavorIn(site.path),
      base: baseOf(config.literal('base')),
      addsBase: true,
      built: site.config.includes('llms') ? ['/llms*.txt'] : [],
      bundlesFiles: true,
      namesFile: (_path, { role }) => role === 'asset',
      rewrite: (path) => path.replace(/\.md$/, '.html'),
    };
  },
};
