import { broken, dead, front, HEADINGS, IMAGE, ok, type Site } from './site.js';

const page = '<!doctype html><title>{{ .Title }}</title><main>{{ .Content }}</main>';

export const hugo: Site = {
  name: 'hugo',
  build: { command: 'hugo', output: 'public' },
  files: {
    'hugo.toml': `baseURL = "https://example.com/"
      refLinksErrorLevel = "warning"
      refLinksNotFoundURL = "/not-found/"
      [permalinks]
      posts = "/:year/:month/:slug/"
      [markup.goldmark.renderer]
      unsafe = true`,
    'layouts/_default/single.html': page,
    'layouts/_default/list.html': page,
    'static/img/a.svg': IMAGE,
    'content/_index.md': front(),
    'content/posts/first.md': '+++\ntitle = "Hello, World"\ndate = 2026-01-02\n+++\n',
    'content/docs/Getting-Started.md': `${front('aliases: [/old/, sibling]')}${HEADINGS}## Own {#mine}\n\n`,
    'content/docs/with space.md': front(),
    'content/docs/with-slug.md': front('slug: Named'),
    'content/docs/with-url.md': front('url: /elsewhere/'),
    'content/docs/draft.md': front('draft: true'),
    'content/docs/expired.md': front('expiryDate: 2001-01-01'),
    'content/docs/json.md': '{\n  "url": "/from-json/",\n  "params": {\n    "a": 1\n  }\n}\n\n## --flag\n',
    'content/docs/listed.md': front('aliases: [', '  "/one/",', '  "/two/"', ']'),
    'content/docs/pic.svg': IMAGE,
    'content/docs/deep/no-index/a.md': front(),
    'content/docs/bundle/index.md': `${front('slug: parcel')}![ok](own.svg)\n\n${ok('../getting-started/')}`,
    'content/docs/bundle/own.svg': IMAGE,
    'content/docs/bundle/part.md': front(),
    'content/docs/page.md': [
      front(),
      ok(
        '/',
        '/docs/',
        '../getting-started/',
        '/docs/getting-started',
        '/old/',
        '../sibling/',
        '../with-space/',
        '../named/',
        '/elsewhere/',
      ),
      ok(
        '/2026/01/hello-world/',
        '/posts/',
        '../parcel/',
        '../deep/no-index/a/',
        '/from-json/#flag',
        '/two/',
      ),
      ok(
        ...[
          'title',
          'setup-1',
          '1-nodejs--deno',
          'the-a_b-call-of-links--more',
          'größe',
          '设置',
          'mine',
          'tada-release-notes',
          'left--right',
        ].map((id) => `../getting-started/#${id}`),
      ),
      ok(
        '{{< relref "Getting-Started.md#setup" >}}',
        '{{< ref "/docs/with-url" >}}',
        '{{% relref "first" %}}',
        '{{< relref "bundle" >}}',
      ),
      ok('{{< relref "with space.md" >}}', '{{< relref "/docs/getting-started" >}}#setup'),
      broken(
        'getting-started/',
        '../Getting-Started/',
        'Getting-Started.md',
        '../with-slug/',
        '../with-url/',
        '../draft/',
        '/guide/',
      ),
      broken(
        '/posts/first/',
        '../bundle/',
        '../parcel/part/',
        '../deep/',
        '../expired/',
        '{{< relref "gone.md" >}}',
        '{{< relref "draft.md" >}}',
      ),
      dead(
        '../getting-started/#own',
        '../getting-started/#Setup',
        '../getting-started/#in-html',
        '{{< relref "Getting-Started#gone" >}}',
      ),
      '![ok](/img/a.svg)\n\n![ok](../pic.svg)\n\n![ok](../parcel/own.svg)\n\n![broken](pic.svg)\n\n![broken](/img/gone.svg)\n\n',
    ].join(''),
  },
};
