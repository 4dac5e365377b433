import { posix } from 'node:path';
import { Data } from '../front-matter.js';
import { githubIds, needsId } from '../heading-ids.js';
import { baseOf, type Generator } from './generator.js';

export const mdbook: Generator = {
  configs: ['book.toml'],
  rulesOf(site) {
    const config = Data.parse(site.config, true);
    const redirected = config.at('output', 'html', 'redirect').entries;
    return {
      mounts: [
        {
          folder: config.at('book', 'src').text ?? 'src',
          publish(file) {
            const address = `/${file.replace(/\.md$/, '.html')}`;
            return { address, aliases: /\/readme\.html$/i.test(address) ? [posix.join(address, '../')] : [] };
          },
        },
      ],
      flavor: {
        headingIds: (headings) => githubIds(headings.filter(needsId).map(({ text }) => text.trim())),
      },
      base: baseOf(config.at('output', 'html', 'site-url').text),
      addsBase: true,
      isPortable: true,
      addresses: ['/', '/print.html', ...redirected.map(([from]) => posix.join('/', from))],
      rewrite: (path) => path.replace(/\.md$/, '.html'),
    };
  },
};
