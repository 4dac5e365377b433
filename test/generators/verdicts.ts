import type { Report } from '../../src/index.js';
import { docusaurus } from './sites/docusaurus.js';
import { hugo } from './sites/hugo.js';
import { mkdocs } from './sites/mkdocs.js';
import { github, jekyll, mdbook, sphinx } from './sites/others.js';
import type { Site } from './sites/site.js';
import { starlight } from './sites/starlight.js';
import { vitepress } from './sites/vitepress.js';

export const SITES = [docusaurus, starlight, hugo, mkdocs, vitepress, jekyll, mdbook, sphinx, github];

const VERDICTS = { broken_link: 'broken', broken_fragment: 'dead', outside_base_path: 'base' };
const LINK_TEXT = /(?<=\[|alt="|">)(?:ok|broken|dead|base)(?=[\]"<])/g;

/** Numbers the text of each link, so that it can be recognised in the build. */
export function numbered({ files }: Site) {
  const lines = new Map<string, string>();
  const texts = new Map<string, string>();
  const withNumbers = Object.entries(files).map(([name, content]) => [
    name,
    content.replace(/.+/g, (line, offset) =>
      line.replace(LINK_TEXT, (verdict) => {
        const text = `${verdict}${lines.size}`;
        lines.set(text, line);
        texts.set(`${name}:${content.slice(0, offset).split('\n').length}`, text);
        return text;
      }),
    ),
  ]);
  return {
    files: Object.fromEntries(withNumbers),
    expected: [...lines]
      .flatMap(([text, line]) => (text.startsWith('ok') ? [] : `${text.replace(/\d+/, '')}: ${line}`))
      .sort(),
    /** Returns a report's verdict on each link. The build has the link's text, and the sources have its line. */
    verdictsIn({ findings }: Report, root: string) {
      const verdicts = findings.flatMap(({ code, file, occurrences }) =>
        occurrences.flatMap(({ text, line }) => {
          const link = lines.get(texts.get(`${file!.slice(root.length + 1)}:${line}`) ?? text!);
          return VERDICTS[code] && link ? `${VERDICTS[code]}: ${link}` : [];
        }),
      );
      return [...new Set(verdicts)].sort();
    },
  };
}
