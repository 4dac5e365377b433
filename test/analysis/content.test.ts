import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, links, outcomes, pageAt, pathOf, redirect, site, urlsWith } from '../support/index.js';
import { prose } from '../support/prose.js';

test('a missing wiki page is a soft 404, although its links differ and other addresses answer 404', async () => {
  let visits = 0;
  const missing = (request, response) =>
    request.url.startsWith('/doku.php?id=')
      ? answer(
          200,
          {},
          `<title>${request.url.slice(13)}</title>This topic does not exist yet<a href="/">${'trace '.repeat(++visits)}</a>`,
        )(request, response)
      : answer(404)(request, response);
  const { origin } = await site({
    '/': prose(0) + links('/doku.php?id=tea', '/doku.php?id=gone'),
    '/doku.php': answer(200, {}, prose(0)),
    '/doku.php?id=tea': answer(200, {}, prose(1)),
    '*': missing,
  });
  expect(urlsWith(await crawl(origin), 'soft_404')).toEqual(['/doku.php?id=gone']);
});

test('a parameter that the site ignores, and a redirect that adds a slash, are no soft 404', async () => {
  const { origin } = await site({
    '/': prose(0) + links('/list?sort=name', '/list?sort=new', '/shop', '/lost'),
    '/robots.txt': answer(404),
    '/list?sort=new': prose(3),
    '/shop/': prose(1),
    '*': (request, response) =>
      (request.url.startsWith('/list') ? answer(200, {}, prose(2)) : redirect('/shop/'))(request, response),
  });
  expect(urlsWith(await crawl(origin), 'soft_404')).toEqual(['/lost']);
});

test("a wiki's link to a missing page is broken for a member too", async () => {
  const missing = '/w?title=Tea&action=edit&redlink=1';
  const { origin } = await site({
    '/': answer(200, { 'set-cookie': 'member=1' }, links(missing)),
    [missing]: (request, response) => answer(request.headers.cookie ? 200 : 404)(request, response),
  });
  expect(urlsWith(await crawl(origin), 'broken_link')).toEqual([missing]);
});

test('a download is not linted, and a link for scripts fails no run', async () => {
  const { origin } = await site({
    '/': `${links('/export')}<a href="/more" data-remote="true">More</a>`,
    '/export': answer(200, { 'content-disposition': 'attachment; filename=a.html' }, links('/a b')),
    '/more': answer(406),
  });
  const report = await crawl(origin);
  expect([report.findings, report.run.exit_code, outcomes(report)]).toEqual([
    [],
    0,
    { '/': 'checked', '/more': 'skipped' },
  ]);
});

test('a finding is shown on the page that someone edits, and not on its copies', async () => {
  const post = `<title>Tea</title>${prose(1)}${links('/gone')}`;
  const { origin } = await site({
    '/': prose(0) + links('/a-export/tea', '/tea/', '/tea/?utm_source=x', '/tea/?replytocom=5', '/other/'),
    '/a-export/tea': `<meta name=robots content=noindex>${post}`,
    '/tea/': post,
    '/tea/?utm_source=x': post,
    '/tea/?replytocom=5': `<link rel=canonical href="ORIGIN/tea/">${post}Leave a reply to Ann ${links('/lost')}`,
    '/other/': prose(2) + links('/gone'),
  });
  const report = await crawl(origin);
  const broken = report.findings.filter(({ code }) => code === 'broken_link');
  expect(broken.map(({ page, occurrences }) => [pathOf(page), ...occurrences.map(({ url }) => url)])).toEqual(
    [
      ['/other/', '/gone'],
      ['/tea/', '/gone'],
      ['/tea/?replytocom=5', '/lost'],
    ],
  );
  expect(pageAt(report, '/a-export/tea').copy_of).toBe(`${origin}/tea/`);
});

test('a finding is shown on the plain URL, although the crawl met it with a query first', async () => {
  const post = prose(1) + links('/gone');
  const { origin } = await site({
    '/': prose(0) + links('/guide.html?utm_source=home', '/blog/'),
    '/blog/': prose(2) + links('/guide.html'),
    '/guide.html': `<title>Guide</title>${post}`,
    '/guide.html?utm_source=home': `<title>Guide</title>${post}`,
  });
  const broken = (await crawl(origin)).findings.filter(({ code }) => code === 'broken_link');
  expect(broken.map(({ page }) => page)).toEqual([`${origin}/guide.html`]);
});

test('a finding is shown on the branch, although the crawl met its copy under a commit first', async () => {
  const commit = '/src/3724c9028183bfd037452e87c275d6cee55035e7/guide.html';
  const guide = prose(1) + links('/gone');
  const { origin } = await site({
    '/': prose(0) + links(commit, '/src/main/'),
    '/src/main/': prose(2) + links('guide.html'),
    '/src/main/guide.html': guide,
    [commit]: guide,
  });
  const { findings } = await crawl(origin);
  expect(findings.filter(({ code }) => code === 'broken_link').map(({ page }) => pathOf(page))).toEqual([
    '/src/main/guide.html',
  ]);
});
