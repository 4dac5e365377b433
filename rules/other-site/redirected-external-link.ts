import { cite, defineRule, permanentAddress, review } from 'hreflint/rule';

export default defineRule({
  id: 'redirected-external-link',
  title: 'Links to other sites point at final addresses',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 9110',
  fix: 'Link straight to the new address, if it is still the page that was meant.',
  judges: ['other-sites'],
  codes: {
    redirected_external_link: {
      since: '0.2',
      title: 'Link to a page of another site that has moved',
      reason: 'Found {urls} on {url} that another site redirects for good, for example “{example}”.',
      note: 'moved to {location}',
      why: 'It works for as long as the other site keeps its redirect.',
      forEditors: 'Click the link. If it still opens the right page, use that page’s new address.',
      topic: 'redirects',
      citations: [cite('moved-permanently')],
      bad: [
        {
          url: 'http://other.example/old#team',
          target: { redirects: [{ status: 301, location: 'http://other.example/new' }] },
          given: 'with --external, when it answers 301 or 308',
          fix: review('http://other.example/new#team'),
        },
      ],
      good: [
        {
          url: 'http://other.example/latest',
          target: { redirects: [{ status: 302, location: 'http://other.example/v2' }] },
          given: 'when it answers 302',
        },
      ],
    },
  },
  checkDestination(destination) {
    const location = permanentAddress(destination);
    if (location === undefined || destination.missing || destination.deadEnd) return undefined;
    return { code: 'redirected_external_link', values: { location }, fix: review(location) };
  },
});
