import { cite, defineRule, isRefresh, returnsTo, review } from 'hreflint/rule';

export default defineRule({
  id: 'redirect-chain',
  title: 'A redirect takes one hop',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: 'Google Search',
  fix: 'Make the first redirect point straight at the final address, and link to that.',
  needs: ['server'],
  codes: {
    redirect_chain: {
      since: '0.2',
      title: 'Chain of redirects',
      reason: 'Found {urls} on {url} that take several redirects, for example “{example}” ({hops}).',
      note: '{hops}',
      why: 'Each hop costs visitors time, and crawlers give up on long chains.',
      forEditors: 'Click the link, copy the address at which you arrive, and use that.',
      cases: { plan: 'Make the old URL redirect straight to the final one.' },
      topic: 'redirects',
      citations: [cite('google-redirect-chains')],
      bad: [
        {
          url: '/a',
          target: {
            redirects: [
              { status: 301, location: 'https://example.com/b' },
              { status: 301, location: 'https://example.com/c' },
            ],
          },
          given: 'when it redirects to /b, and /b to /c',
          fix: review('/c'),
        },
      ],
      good: [
        {
          url: '/a',
          target: { redirects: [{ status: 301, location: 'https://example.com/b' }] },
          given: 'when it redirects once',
        },
      ],
    },
  },
  judges: ['site', 'plan'],
  checkDestination({ url, redirects, endless, missing }) {
    const end = redirects.at(-1)?.location;
    if (end === undefined || redirects.length < 2 || endless || missing) return undefined;
    const hops = redirects
      .map((hop) => `${isRefresh(hop) ? 'a refresh' : hop.status} to ${hop.location}`)
      .join(', then ');
    const fragment = redirects.findLast((hop) => hop.fragment !== undefined)?.fragment;
    // If the chain ends at a login page that leads back, its end is not the page that was meant, so no fix is offered.
    const isDetour = [url, ...redirects.map(({ location }) => location)].some((page) => returnsTo(end, page));
    const fix = isDetour ? undefined : review(fragment === undefined ? end : `${end}#${fragment}`);
    return { code: 'redirect_chain', values: { hops }, fix };
  },
});
