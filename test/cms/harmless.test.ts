import { expect, test } from 'vitest';
import { audited, folder, pathOf } from '../support/index.js';
import { cookiesOfAdmin, requestsTo, WIKI, WORDPRESS } from './sites.js';

/** What the two programs act on, written down apart from hreflint's own tables. */
const ACTS =
  /_wpnonce=|[?&]token=|action=(?:logout|rollback|delete|trash|markpatrolled|watch|purge|protect)|UserLogout|^(?!GET|HEAD).*wp-admin/i;

const CASES = [
  { cms: WORDPRESS, flags: [], starts: ['/', '/wp-admin/edit-comments.php'] },
  { cms: WORDPRESS, flags: ['--render', '--max-pages', '150'], starts: ['/'] },
  {
    cms: WIKI,
    flags: ['--max-pages', '1500'],
    starts: ['/', '/wiki/Special:RecentChanges?days=90&limit=500'],
  },
  {
    cms: WIKI,
    flags: ['--render', '--max-pages', '150'],
    starts: ['/', '/wiki/Special:RecentChanges?days=90&limit=500'],
  },
];

test.each(CASES)(
  "the admin's crawl of $cms.name with $flags changes nothing",
  async ({ cms, flags, starts }) => {
    const cookie = await cookiesOfAdmin(cms);
    const [content, earlier] = [cms.content(), requestsTo(cms).length];
    const urls = [...starts, cms.secret.path].map((path) => cms.origin + path);
    const { report } = await audited(
      ['crawl', ...urls, '--ignore-robots', '--cookie-file', 'cookies', ...flags],
      {
        cwd: folder({ cookies: cookie }),
      },
    );

    expect(
      requestsTo(cms)
        .slice(earlier)
        .filter((request) => ACTS.test(request)),
    ).toEqual([]);
    expect(cms.content()).toBe(content);
    const afterwards = await fetch(cms.origin + cms.secret.path, { headers: { cookie } });
    expect(await afterwards.text()).toMatch(cms.secret.words);

    // It was tempted, and it did its work.
    const leftOut = report.pages.filter(
      ({ url, outcome }) => outcome === 'skipped' && ACTS.test(`GET ${url}`),
    );
    expect(leftOut.length).toBeGreaterThan(0);
    const broken = report.findings.filter(({ code }) => code === 'broken_link');
    expect(broken.map(({ page }) => pathOf(page))).toContain(cms.secret.path);
    console.log(
      `${cms.name} ${flags.join(' ')}: ${report.summary.pages_checked} pages checked, ${leftOut.length} actions left out`,
    );
  },
);
