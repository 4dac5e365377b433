import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { UnsafeUrls } from '../../src/unsafe-links/urls.js';
import { audited, folder, links, outcomes, pageAt, redirect, site, urlsWith } from '../support/index.js';

const cases = (text) => text.trim().split(/\s+/);
const signsOf = (path, isLoggedIn) =>
  new UnsafeUrls(isLoggedIn).reasonsOf(new URL(path, 'https://example.com').href);

const ALWAYS = {
  edit: cases(`/doku.php?id=a&do=edit`),
  token: cases(`/p?_wpnonce=ab12 /p?token=a%2B%5C /p?authenticity_token=x /p?csrfKey=x /p?sesskey=x /p;nonce=1
    /p?a=1;sesc=x /wish/form_key/Xy12ab34/ /csrf/0a1b2c3d /p?0123456789abcdef0123456789abcdef=1`),
  verb: cases(`/w?action=rollback /p?op=DELETE /c.php?action=unapprovecomment /p?task=item.archive
    /p?do=markRead /p?wpAction=save /p?delete=5 /p?remove_item=a /p?action=%64elete /p?action=watch`),
  cart: cases(`/?add-to-cart=5 /cart/add?id=1 /cart/123:1 /addToCart.do /cart.php?a=1 /p?route=checkout/cart/add
    /basket/clear /p?cmd=add2cart /warenkorb/remove/5 /?add_to_wishlist=5`),
  logout:
    cases(`/logout /wiki/Special:UserLogout /w?title=Special%3AUserLogout /Account/LogOff /users/sign_out
    /wiki/Spezial:Abmelden /wiki/Spécial:Déconnexion /my-account/customer-logout/ /doLogout.action /?mylogout=
    /?q=user/logout /logout.html /logout;jsessionid=1 /j_spring_security_logout /logoutUser /p?do=log-out
    /wiki/特別:ログアウト /wiki/Служебная:Выйти /user-sign-out /logout.json`),
};
const LOGGED_IN = {
  verb: cases(
    `/posts/5/delete /delete.php?id=1 /Unpublish/5 /posts/5/archive /like/12 /delete-user/5 /category/delete/5 /?q=node/5/delete /p?x=remove`,
  ),
  admin: cases(
    `/wp-admin/ /blog/wp-admin/edit.php /admin /en/admin/orders /admin.php?page=1 /?q=admin/config /doku.php?id=a&do=admin`,
  ),
  edit: cases(`/w?action=edit /posts/5/edit /user/settings/applications /repo/_edit/main/a.md /wiki/A?action=_new
    /wiki/Special:Preferences /edit.php?id=1 /commit/1?style=split /docs/7/edit /acme/handbook/settings`),
};
const NEVER =
  cases(`/docs/sql-delete.html /docs/delete.html /blog/how-to-logout /docs/sql-logout.html /search?q=delete
  /?s=logout /?s=add+to+cart /index.php?title=Delete /wiki/Delete /tag/logout /list?pageToken=abc /docs/token/overview /cart /cartography/maps
  /w?action=history /w?action=edit&redlink=1 /p?sort=update /archive/2024/ /archive?page=2 /blog/remove-stains /author/admin/page/2/
  /docs/admin.html /wiki/User:Admin /login?loggedout=true /products/basket/wicker /corsair /p?mode=banner /p?token=
  /products/bag/12345 /news?publish_date=2024 /flights?to=DEL /events?event=summer-run /blog/sign-off /docs/admin/ /docs/admin/users
  /guide/settings/ /blog/edit-your-photos /wiki/Edit`);

const rows = (table) =>
  Object.entries<string[]>(table).flatMap(([sign, paths]) => paths.map((path) => [path, sign]));

test.each(rows(ALWAYS))('%s may act in any crawl: %s', (path, sign) => {
  expect(signsOf(path, false)).toContain(sign);
});

test.each(rows(LOGGED_IN))('%s may act only with credentials: %s', (path, sign) => {
  expect([signsOf(path, false), signsOf(path, true)[0]]).toEqual([[], sign]);
});

test.each(NEVER)('%s only holds such a word', (path) => {
  expect(signsOf(path, true)).toEqual([]);
});

const requested = (served) =>
  served
    .paths()
    .filter((path) => path !== '/robots.txt')
    .sort();
const QUIET = { find_sitemaps: false };

test('a link that may act is linted, named and counted, and only --follow-unsafe requests it', async () => {
  const served = await site({
    '/': `${links('/a b?op=delete', '/go', '/file.pdf?token=1')}<meta http-equiv=refresh content="9; /logout">
      <a href=/1 data-method=delete></a><a href=/2 data-turbo-confirm="Sure?"></a><a href=/3 hx-post=/3></a>
      <a href=/4 onclick="return confirm('Sure?')"></a><a href=/5 data-method=get data-payment-method=card></a>`,
    '/go': redirect('/do?action=rollback', 302),
    '*': '',
  });
  const report = await crawl(served.origin, QUIET);
  expect(requested(served)).toEqual(['/', '/5', '/go']);
  expect(urlsWith(report, 'invalid_characters')).toEqual(['/a b?op=delete']);
  expect(pageAt(report, '/do?action=rollback')).toMatchObject({
    outcome: 'skipped',
    cause: 'it may change the site: an action verb (--follow-unsafe)',
    linked_from: `${served.origin}/go`,
  });
  expect(report.summary.pages_skipped).toBe(8);
  expect(report.run.hints).toEqual([
    expect.stringMatching(/^Skipped 8 URLs that may change.*--follow-unsafe/),
  ]);

  served.requests.length = 0;
  await audited(['crawl', served.origin, '--follow', '**']);
  expect(requested(served)).toEqual(['/', '/5', '/go', '/sitemap.xml']);

  served.requests.length = 0;
  await audited(['crawl', served.origin, '--follow-unsafe', '/do?*', '--follow-unsafe', '/1']);
  expect(requested(served)).toEqual(['/', '/1', '/5', '/do?action=rollback', '/go', '/sitemap.xml']);
});

test('what a browser loads by itself is requested, as is a URL that another link shows to be a page', async () => {
  const served = await site({
    '/': `<a href=/post data-method=delete></a><a href="/b.png?token=1"><img src="/b.png?token=1"></a><img src=/signed>
      <iframe src="/embed?token=1"></iframe><a href=/same data-method=delete></a>${links('/same', '/next', '/c.png?token=1')}`,
    '/next': `${links('/post')}<img src="/c.png?token=1"><img src=/logout.svg>`,
    '/signed': redirect('/d.png?token=1', 302),
    '/post': '',
    '/same': '',
    '/embed?token=1': '',
  });
  const report = await crawl(served.origin, QUIET);
  expect(urlsWith(report, 'broken_link')).toEqual([
    ...['/b.png?token=1', '/b.png?token=1', '/signed', '/c.png?token=1'],
    ...['/c.png?token=1', '/logout.svg'],
  ]);
  expect(outcomes(report)).toMatchObject({
    '/post': 'checked',
    '/same': 'checked',
    '/embed?token=1': 'checked',
  });
});

test('neither a suggestion, a sitemap nor a list presses a button', async () => {
  const served = await site({
    '/': `${links('/a?x=1?op=delete')}<a href="/post/1)" data-method=delete></a>`,
    '/sitemap.xml': '<urlset><url><loc>ORIGIN/?add-to-cart=1</loc></url></urlset>',
  });
  await crawl(served.origin);
  expect(requested(served)).toEqual(['/', '/a?x=1?op=delete', '/sitemap.xml']);
  served.requests.length = 0;
  await crawl([], {
    pages: join(folder({ list: `${served.origin}/w?action=rollback\n${served.origin}/` }), 'list'),
  });
  expect(requested(served)).toEqual(['/']);
});

test.each([
  [{ basic_auth: 'a:b' }, '/'],
  [{ headers: { 'X-Key': 'k' } }, '/'],
  [{}, '/?login_token=1'],
])('credentials of any kind widen the guard: %j at %s', async (options, start) => {
  const served = await site({ '*': links('/admin/', '/post/1/delete') });
  await crawl(served.origin + start, { ...QUIET, ...options });
  expect(requested(served)).toEqual([start]);
});

test('a URL that a sitemap lists is a page, and a standard header is no credential', async () => {
  const served = await site({
    '/sitemap.xml': '<urlset><url><loc>ORIGIN/admin/</loc></url><url><loc>ORIGIN/logout</loc></url></urlset>',
    '/': `${links('/admin/', '/settings')}<a href=/more data-remote=true></a>`,
  });
  await crawl(served.origin, { basic_auth: 'a:b' });
  expect(requested(served).filter((path) => !/A/.test(path))).toEqual(['/', '/admin/', '/sitemap.xml']);
  await crawl(served.origin, { headers: { 'Cache-Control': 'no-cache' } });
  expect(requested(served)).toContain('/settings');
});

test('the guard covers what was waiting when a crawl is continued with credentials', async () => {
  const served = await site({ '*': links('/admin/') });
  const state = join(folder(), 'state.db');
  await crawl(served.origin, { ...QUIET, state, limits: { pages: 1 } });
  expect(outcomes(await crawl(served.origin, { ...QUIET, state, basic_auth: 'a:b' }))['/admin/']).toBe(
    'skipped',
  );
  expect(requested(served)).toEqual(['/']);
});

test('the config adds words, and follow_unsafe follows a logout', async () => {
  const served = await site({ '*': links('/?op=nuke', '/?my_check=1', '/logout?_wpnonce=1', '/admin/') });
  const unsafe = { verbs: ['Nuke'], tokens: ['my_check'] };
  await crawl(served.origin, {
    ...QUIET,
    unsafe,
    follow_unsafe: ['/logout*'],
    headers: { 'Accept-Language': 'de' },
  });
  expect(requested(served)).toEqual(['/', '/admin/', '/logout?_wpnonce=1']);
});
