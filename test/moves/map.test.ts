import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mapRedirects } from '../../src/index.js';
import { audited, folder, hreflint, links, redirect, site } from '../support/index.js';

const OLD = `Address,Title 1,Clicks
https://old.example/,Home,900
https://old.example/about/,About,5
https://old.example/p.php?id=3,Green tea from Uji,40
https://old.example/blog/sale/,,70
https://old.example/xylophone,,10
https://old.example/p.php?id=3&utm_source=x,Green tea from Uji,60`;
const NEW =
  'Address,Status Code,Title 1\n/,200,Home\n/about/,200,About\n/shop/sencha/,200,Green tea from Uji\n/shop/sale/,200,Sale\n/sale/,200,Offers\n/xylophone/,404,';
const run = (cwd, ...args) => hreflint(['redirects', ...args], { cwd });

test('a plan has the heaviest rows first, and no row for a URL that still exists', async () => {
  const { stdout, stderr } = await run(
    folder({ 'old.csv': OLD, 'new.csv': NEW }),
    'map',
    'old.csv',
    '--to',
    'new.csv',
  );
  expect(stdout.trim().split('\r\n')).toEqual([
    'Old URL,New URL,Confidence,Reason,Traffic,Second choice,Third choice,Page title',
    '/p.php?id=3,/shop/sencha/,high,It has the same title.,100,,,Green tea from Uji',
    '/blog/sale/,/shop/sale/,review,It has the same name.,70,/sale/,,',
    '/xylophone,,none,No page is like it.,10,,,',
  ]);
  expect(stderr).toContain('3 rows: 1 high, 1 to review, 1 without a match. 2 old URLs still work.');
});

test.each(['plan.xlsx', 'plan.csv'])(
  'export and verify read %s without its rows to review, and it is never replaced',
  async (plan) => {
    const cwd = folder({ 'old.csv': OLD, 'new.csv': NEW });
    const map = () => run(cwd, 'map', 'old.csv', '--to', 'new.csv', '--report', plan);
    expect([(await map()).code, (await map()).code]).toEqual([0, 2]);
    const { stdout, stderr } = await run(cwd, 'export', plan, '--as', 'csv');
    expect(stdout.trim().split(/\s+/).slice(1)).toEqual(['/p.php?id=3,/shop/sencha/,301']);
    expect(stderr).toMatch(/still marked “review”.*\(row 3\)/);
    const { origin } = await site({
      '/': 'Home',
      '/p.php?id=3': redirect('/shop/sencha/'),
      '/shop/sencha/': 'Tea',
    });
    const { report } = await audited(['redirects', 'verify', plan, '--site', origin], { cwd });
    expect(report.plan).toMatchObject({ rows: 2, passed: 1, faulty: 1, unreadable: 0 });
    expect(report.run.hints.join()).toContain('Left out 1 row still marked “review”');
  },
);

test('a row that was reviewed becomes a rule', async () => {
  const cwd = folder({ 'old.csv': OLD, 'new.csv': NEW });
  await run(cwd, 'map', 'old.csv', '--to', 'new.csv', '--report', 'plan.csv');
  writeFileSync(join(cwd, 'plan.csv'), readFileSync(join(cwd, 'plan.csv'), 'utf8').replace('review', 'ok'));
  expect((await run(cwd, 'export', 'plan.csv', '--as', 'csv')).stdout).toContain(
    '/blog/sale/,/shop/sale/,301',
  );
});

test('a sitemap is mapped to a crawl, whose redirects need no row and whose noindex pages are no targets', async () => {
  const entries = ['kept', 'redirected', 'old/how-to-brew-tea', 'old/how-to-store-tea'];
  const cwd = folder({
    'sitemap.xml': `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.map((path) => `<url><loc>https://old.example/${path}</loc></url>`).join('')}</urlset>`,
  });
  const { origin } = await site({
    '/': links('/redirected', '/how-to-brew-tea', '/how-to-store-tea'),
    '/redirected': redirect('/kept'),
    '/kept': 'Kept',
    '/how-to-brew-tea': 'Brewing',
    '/how-to-store-tea': '<meta name="robots" content="noindex">Storing',
  });
  await hreflint(['crawl', origin, '--report', 'new.json'], { cwd });
  const { rows, kept, hints } = await mapRedirects(join(cwd, 'sitemap.xml'), { to: join(cwd, 'new.json') });
  expect(rows).toMatchObject([
    { from: '/old/how-to-brew-tea', to: '/how-to-brew-tea', confidence: 'high' },
    { from: '/old/how-to-store-tea', to: '/how-to-brew-tea', confidence: 'review' },
  ]);
  expect([kept, hints]).toEqual([2, [expect.stringContaining('redirect the whole old host')]]);
});

test('a row whose confidence is any other remark is left out and named', async () => {
  const cwd = folder({
    'p.csv': 'Old URL,New URL,Confidence\n/a,/a1,Rejected\n/b,/b1,needs review\n/c,/c1,OK\n/d,/d1,0.9',
  });
  const { stdout, stderr } = await run(cwd, 'export', 'p.csv', '--as', 'csv');
  expect(stdout.trim().split(/\s+/).slice(1)).toEqual(['/c,/c1,301', '/d,/d1,301']);
  expect(stderr).toContain('its confidence is not “high” or “ok”');
});
