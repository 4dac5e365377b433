import { broken, dead, HEADINGS, IMAGE, lacksBase, ok, type Site } from './site.js';

export const mkdocs: Site = {
  name: 'mkdocs',
  build: { command: 'mkdocs build', output: 'site', base: '/kit/' },
  files: {
    'mkdocs.yml':
      'site_name: Kit\nsite_url: https://example.com/kit/\nmarkdown_extensions: [attr_list, admonition, md_in_html]\nexclude_docs: drafts/\n',
    'README.md': '# Outside',
    'docs/index.md': '# Home',
    'docs/drafts/a.md': '',
    'docs/img/a.svg': IMAGE,
    'docs/api/README.md': '# API',
    'docs/guide/a.md': `${HEADINGS}##NoSpace\n\n## 使用\n\n## X { id="y" }\n\n## Z {.wide #w}\n\n`,
    'docs/guide/page.md': [
      ok('a.md', '../a/', '../index.md', '../api/README.md', '../../api/', '/kit/guide/a/', '/kit/'),
      ok(
        ...[
          'title',
          'setup_1',
          '1-nodejs-deno',
          'the-a_b-call-of-links-more',
          'groe',
          '_1',
          '_2',
          'y',
          'nospace',
          'w',
          'left-right',
        ].map((id) => `a.md#${id}`),
      ),
      broken(
        'gone.md',
        '../drafts/a.md',
        'a',
        'a/',
        '../api/',
        'A.md',
        '../../README.md',
        '/kit/gone/',
        '/kit/guide/a.md',
      ),
      dead('a.md#setup-1', 'a.md#设置', 'a.md#x', 'a.md#_3', 'a.md#in-html', '#gone'),
      lacksBase('/guide/a/'),
      '![ok](../img/a.svg)\n\n![broken](../img/gone.svg)\n\n<img alt="ok" src="../../img/a.svg">\n\n<img alt="broken" src="../img/a.svg">\n\n',
      '<a href="a.md">broken</a>\n\n!!! note\n    [broken](in-note.md)\n\n<div markdown>\n[broken](in-div.md)\n</div>\n',
    ].join(''),
  },
};
