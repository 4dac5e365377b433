import { cite, defineRule, permanentAddress, review } from 'hreflint/rule';

export default defineRule({
  id: 'redirected-link',
  title: 'Links point at final addresses',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 9110',
  fix: 'Link straight to the new address.',
  needs: ['server'],
  codes: {
    redirected_link: {
      since: '0.1',
      title: 'Link to a page that has moved',
      reason: 'Found {urls} on {url} that the site redirects for good, for example “{example}”.',
      note: 'moved to {location}',
      why: 'It works, but each visitor and crawler makes an extra request on the way.',
      forEditors: 'Click the link, copy the address at which you arrive, and use that.',
      topic: 'redirects',
      citations: [cite('moved-permanently')],
      bad: [
        {
          url: '/old#team',
          target: { redirects: [{ status: 301, location: 'https://example.com/new' }] },
          given: 'when it answers 301 or 308',
          fix: review('/new#team'),
        },
        {
          url: '/old',
          target: { redirects: [{ status: 301, location: 'https://example.com/faq', fragment: 'shipping' }] },
          given: 'when it redirects to /faq#shipping',
          fix: review('/faq#shipping'),
        },
      ],
      good: [
        {
          url: '/account',
          target: { redirects: [{ status: 302, location: 'https://example.com/login' }] },
          given: 'when it answers 302',
        },
      ],
    },
  },
  checkDestination(destination) {
    const location = permanentAddress(destination);
    if (location === undefined || destination.endless || destination.missing) return undefined;
    return { code: 'redirected_link', values: { location }, fix: review(location) };
  },
});
