import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'insecure-redirect',
  title: 'Redirects stay on https',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: 'Google Search',
  fix: 'Make the redirect point at the https address. Behind a proxy, tell the application that it is served over https.',
  needs: ['server'],
  codes: {
    insecure_redirect: {
      since: '0.2',
      traits: ['made_by_program'],
      title: 'Redirect from https to http',
      reason: 'Found {urls} on {url} whose redirects leave https, for example “{example}” for {location}.',
      note: 'redirects to {location}',
      why: 'That step is not encrypted, and it makes Google prefer the http version.',
      forEditors: 'The site forwards this address without encryption; tell a developer.',
      topic: 'redirects',
      citations: [cite('google-https-to-http')],
      bad: [
        {
          url: '/shop',
          target: { redirects: [{ status: 301, location: 'http://example.com/shop/', isInsecure: true }] },
          given: 'when it redirects to http://example.com/shop/',
          fix: null,
        },
      ],
      good: [
        {
          url: 'http://example.com/a',
          target: { redirects: [{ status: 301, location: 'https://example.com/a' }] },
          given: 'when it redirects to https',
        },
      ],
    },
  },
  judges: ['site', 'plan'],
  checkDestination({ redirects }) {
    const location = redirects.find(({ isInsecure }) => isInsecure)?.location;
    return location === undefined ? undefined : { code: 'insecure_redirect', values: { location } };
  },
});
