import { filesIn } from '../../load/walk.js';
import { textOf } from '../front-matter.js';
import { githubIds, needsId } from '../heading-ids.js';
import { UnknownRoutes, withoutExtension, type Generator } from './generator.js';

const SOURCE = /\.(?:md|rst|ipynb)$/;
/** Matches where a label is defined. */
const LABEL = new RegExp(
  [
    // A target in MyST or reStructuredText, a directive's option, an equation's name and a figure's name.
    String.raw`^[ \t]*(?:\((.+)\)=|\.\. _(.+):|:(?:name|label): +(.+)|\$\$ *\((.+)\)|\S+\{figure-md\} (.+))\s*?$`,
    // An id among attributes, and a term of a glossary.
    String.raw`\{#([^\s}]+)|^(\S.*)\n: `,
  ].join('|'),
  'gm',
);
/** Matches the directives whose content is prose. */
const PROSE =
  /^\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning|version\w+|deprecated|topic|sidebar|margin|epigraph|figure|glossary|container|div|only|dropdown|card|(?:list-)?table|(?:grid|tab)[\w-]*)\}/;
/** Matches the pages that Sphinx adds, and the dotted name of something that autodoc describes. */
const BUILT_LABEL = /^(?:genindex|modindex|search|\w+(?:\.\w+)*\.(?!(?:md|rst|ipynb|html|png|svg|pdf)$)\w+)$/;

function labelsIn(folder: string): Set<string> {
  const texts = [...filesIn(folder)].filter(({ path }) => SOURCE.test(path)).map(({ path }) => textOf(path));
  return new Set(
    texts.flatMap((text) =>
      Array.from(text.matchAll(LABEL), (match) => match.slice(1).join('').trim().toLowerCase()),
    ),
  );
}

export const sphinx: Generator = {
  configs: ['conf.py'],
  rulesOf({ path, config }) {
    if (!config.includes('myst')) throw new UnknownRoutes();
    let labels: Set<string> | undefined;
    const describesCode = /autodoc|autoapi|intersphinx/.test(config);
    return {
      mounts: [
        {
          folder: '.',
          publish: (file) => ({
            address: SOURCE.test(file) ? `/${withoutExtension(file)}.html` : `/${file}`,
          }),
        },
      ],
      flavor: {
        headingIds(headings) {
          const texts = headings.filter(needsId).map(({ text }) => text);
          // Docutils gives each section an id of its own, beside the one that MyST gives.
          const ofDocutils = texts.map((text) =>
            text
              .toLowerCase()
              .match(/[a-z][a-z\d]*|(?<=[a-z].*)\d+/g)
              ?.join('-'),
          );
          return [...githubIds(texts), ...ofDocutils.flatMap((id) => id ?? [])];
        },
        linksBareUrls: config.includes('linkify'),
        proseFence: PROSE,
        isLabel: (name) =>
          (labels ??= labelsIn(path)).has(name.toLowerCase()) || (describesCode && BUILT_LABEL.test(name)),
      },
      isPortable: true,
      built: ['/genindex.html', '/search.html', '/_static/*', '/_images/*'],
      bundlesFiles: true,
      namesFile: (_path, { attribute }) => attribute === 'markdown',
      findsByName: true,
    };
  },
};
