import { cite, defineRule } from 'hreflint/rule';

const WHY = {
  disowned: 'the site marks them as no pages of their own',
  repeats: 'they give the same page',
  calendar: 'they are a calendar that leads only to more dates',
  filters: 'they only combine the same filters',
  endless: 'they lead only to more of their kind',
};

const entrance = {
  url: 'https://example.com/events?month=2031-04',
  referrer: 'https://example.com/dir/page.html',
};

export default defineRule({
  id: 'crawl-trap',
  title: 'Crawlers come to an end',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Keep crawlers out with the pattern in robots.txt. For hreflint, pass it to --exclude, or to --follow to request them all.',
  codes: {
    crawl_trap: {
      since: '0.2',
      traits: ['needs_whole_site', 'made_by_program'],
      title: 'Way into an endless or pointless family of URLs',
      reason:
        '“{example}” on {url} leads into the URLs {pattern}. After {requested} of them, {skipped} more were not requested: {why}.{warning}',
      note: '{pattern}: {requested} requested, {skipped} not{warning}',
      why: 'Search engines spend their visits there, and find the real pages later.',
      citations: [
        cite('google-additive-filters', (_link, { values }) => values?.['kind'] === 'filters'),
        cite('google-infinite-calendar', (_link, { values }) => values?.['kind'] === 'calendar'),
      ],
      bad: [
        {
          url: '/events?month=2031-04',
          target: {
            leadsInto: [
              { kind: 'calendar', pattern: '/events?*month*', requested: 31, skipped: 2, entrance },
            ],
          },
          given: 'when each month links only to the next',
          fix: null,
        },
      ],
      good: [{ url: '/shop?page=2', given: 'when each page lists new products' }],
    },
  },
  checkDestination: ({ leadsInto }) =>
    leadsInto.map(({ kind, pattern, requested, skipped, isTooWide, entrance: { referrer } }) => ({
      code: 'crawl_trap' as const,
      page: referrer,
      values: {
        kind,
        pattern,
        requested,
        skipped,
        why: WHY[kind],
        warning: isTooWide ? ' (The pattern also matches other pages: narrow it before you block it.)' : '',
      },
    })),
});
