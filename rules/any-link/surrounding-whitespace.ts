import { cite, defineRule, safe } from 'hreflint/rule';

export default defineRule({
  id: 'surrounding-whitespace',
  title: 'URLs are not padded',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'HTML Standard',
  fix: 'Remove the whitespace around the URL.',
  codes: {
    surrounding_whitespace: {
      since: '0.1',
      title: 'Spaces around the URL',
      reason:
        'Found {urls} on {url} with whitespace before or after, for example “{example}”. That is valid HTML.',
      why: 'Browsers ignore it. Programs that copy the value, for a feed or an email, may not.',
      forEditors: 'Remove the spaces before and after the address.',
      topic: 'encoding',
      citations: [cite('surrounding-spaces-allowed')],
      bad: [{ url: ' /about ', fix: safe('/about') }],
      good: ['/about'],
    },
  },
  checkLink: ({ url, isPadded }) =>
    isPadded ? { code: 'surrounding_whitespace', inPadding: true, fix: safe(url) } : undefined,
});
