import { cite, defineRule, escapeRuns } from 'hreflint/rule';

export default defineRule({
  id: 'non-utf8-encoding',
  title: 'Escapes are UTF-8',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Encode the text as UTF-8, and redirect the old address.',
  codes: {
    non_utf8_encoding: {
      since: '0.1',
      title: 'Escape that is not UTF-8',
      reason: 'Found {urls} on {url} with escapes that are not UTF-8, for example “{example}”.',
      why: 'It is well-formed, but browsers and search results cannot show it as readable text.',
      forEditors: 'Upload the file again under a plain name, or tell a developer.',
      topic: 'encoding',
      citations: [cite('utf8-first')],
      bad: [{ url: '/men%FC.html', fix: null }],
      good: ['/men%C3%BC.html'],
    },
  },
  checkLink({ url, isSite }) {
    const run = isSite ? escapeRuns(url).find(({ text }) => text === undefined) : undefined;
    return run && { code: 'non_utf8_encoding', start: run.start, end: run.end };
  },
});
