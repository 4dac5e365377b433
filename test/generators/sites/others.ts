// These sites follow their generators' manuals. No test builds them.
import { broken, dead, front, HEADINGS, IMAGE, lacksBase, ok, type Site } from './site.js';

export const jekyll: Site = {
  name: 'jekyll',
  files: {
    '_config.yml': 'baseurl: /kit\npermalink: pretty\ncollections:\n  docs:\n    output: true\n',
    Gemfile: "gem 'jekyll'",
    'a.md': front() + HEADINGS,
    'b.md': front('permalink: /elsewhere/', 'redirect_from: [/old/]'),
    '_docs/intro.md': front(),
    '_posts/2026-01-02-news.md': front('categories: Tea'),
    'assets/main.scss': front(),
    'page.md': [
      front(),
      ok(
        '{% link a.md %}#setup-1',
        '{{ site.baseurl }}/a/',
        "{{ '/elsewhere/' | relative_url }}",
        '{% post_url 2026-01-02-news %}',
      ),
      ok(
        '/kit/old/',
        '../docs/intro/',
        '/kit/tea/2026/01/02/news/',
        '/kit/assets/main.css',
        '{{ site.baseurl }}{% link _docs/intro.md %}',
      ),
      broken(
        '{% link gone.md %}',
        '{{ site.baseurl }}/b/',
        "{{ '/gone/' | relative_url }}",
        'a.md',
        '{% post_url 2026-01-03-news %}',
      ),
      dead('{% link a.md %}#gone'),
      lacksBase('/a/'),
      `{% include note.html text="<a href='gone 1'>ok</a>" %}\n\n{% highlight html %}\n<a href="gone 2">ok</a>\n\n{% endhighlight %}\n`,
    ].join(''),
  },
};

export const mdbook: Site = {
  name: 'mdbook',
  files: {
    'book.toml': '[output.html.redirect]\n"/old.html" = "a.html"\n',
    'src/a.md': HEADINGS,
    'src/part/README.md': '',
    'src/page.md':
      ok('a.md#setup-1', 'a.html', 'old.html', 'part/', '../std/index.html') +
      broken('gone.md', '/gone.html') +
      dead('a.html#gone'),
  },
};

export const sphinx: Site = {
  name: 'sphinx',
  files: {
    'docs/conf.py': 'extensions = ["myst_parser"]',
    'docs/a.md': `(install)=\n${HEADINGS}`,
    'docs/b.rst': '.. _from-rst:\n',
    'docs/pic.svg': IMAGE,
    'docs/guide/page.md': [
      ok('#install', 'install', '#from-rst', '../a.md#setup', '../a', '/a.md', '../b.rst', '/pic.svg'),
      broken('gone', '../gone.md'),
      dead('#gone'),
      '````{note}\n[broken](in-note.md)\n```\n[ok](in-code.md)\n```\n````\n\n```{code-block} md\n[ok](in-code.md)\n```\n',
    ].join(''),
  },
};

export const github: Site = {
  name: 'no generator',
  files: {
    LICENSE: '',
    '.github/CONTRIBUTING.md': ok('../LICENSE') + broken('LICENSE'),
    'docs/a.md': HEADINGS,
    'docs/guide/README.md': '<h2 align="center">Setup</h2>',
    'docs/page.md': [
      ok(
        'a.md#in-html',
        'a.md#Setup',
        'a.md#L10',
        'guide#setup',
        '/docs/a.md',
        '/LICENSE',
        '..',
        'a.md?plain=1',
        '../../issues',
      ),
      broken('a', 'a.html', 'A.md', '/a.md', '/guide/', '/img/a.png', 'in file.md'),
      broken('in file.md "A title"', 'in/a folder'),
      dead('a.md#gone', 'guide/#gone'),
      '$f[ok](y)$ costs $5, [ok](a.md) or $6.\n\n$$\na[ok](j)\n$$\n\nPay $5 or [broken](gone.md) $6.\n',
    ].join(''),
  },
};
