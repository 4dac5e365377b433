import { cite, defineRule } from 'hreflint/rule';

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
  fix: 'Stop linking to these URLs, or keep crawlers out of them with robots.txt.',
  needs: ['server'],
  codes: {
    crawl_trap: {
      since: '0.2',
      traits: ['needs_whole_site', 'made_by_program'],
      title: 'Link into a crawler trap',
      reason:
        '“{example}” on {url} leads into URLs that stopped showing anything new. After {requested} of them, {skipped} more were not requested.{advice}',
      note: '{prefix}{requested} requested, {skipped} not',
      why: 'Search engines spend their visits there, and find the real pages later.',
      forEditors: 'It leads to endless pages with nothing new on them; tell a developer.',
      citations: [
        cite('google-additive-filters', (_link, { values }) => values?.['kind'] === 'filters'),
        cite('google-infinite-calendar', (_link, { values }) => values?.['kind'] === 'calendar'),
      ],
      bad: [
        {
          url: '/events?month=2031-04',
          target: {
            leadsInto: [
              { kind: 'calendar', pattern: '/events?*month=*', requested: 31, skipped: 2, entrance },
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
    leadsInto.map(({ kind, pattern, requested, skipped, entrance: { referrer } }) => ({
      code: 'crawl_trap' as const,
      page: referrer,
      values: {
        kind,
        requested,
        skipped,
        ...(pattern && { pattern }),
        prefix: pattern ? `${pattern}: ` : '',
        advice: pattern
          ? ` The pattern ${pattern} matches no page with content, so you can use it in robots.txt or --exclude.`
          : '',
      },
    })),
});
