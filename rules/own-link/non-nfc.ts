import { cite, decodeLeniently, defineRule, escapeRuns, find } from 'hreflint/rule';

function isComposed(text: string): boolean {
  return text.normalize('NFC') === text;
}

export default defineRule({
  id: 'non-nfc',
  title: 'Text in URLs is in NFC',
  class: 'C3 Standard',
  severity: 'info',
  appliesTo: 'RFC 3987',
  fix: 'Rename the file or page with composed characters (NFC), and redirect the old address.',
  codes: {
    non_nfc: {
      since: '0.1',
      title: 'Accent stored apart from its letter',
      reason: 'Found {urls} on {url} whose text is not in Unicode normal form C, for example “{example}”.',
      why: 'It looks the same as the form that people type, but is another address. Files named on a Mac often have it.',
      forEditors: 'Upload the file again under a name without accents, and link to that.',
      topic: 'encoding',
      citations: [cite('iri-nfc')],
      bad: [{ url: '/cafe%CC%81.pdf', fix: null }],
      good: ['/caf%C3%A9.pdf'],
    },
  },
  checkLink({ url, isSite }) {
    if (!isSite || !/%[c-f]|[^\0-\x7f]/i.test(url) || isComposed(decodeLeniently(url))) return undefined;
    const run = escapeRuns(url).find(({ start, text = '' }) => !isComposed(url.charAt(start - 1) + text));
    return { code: 'non_nfc', ...(run ? { start: run.start, end: run.end } : find(/\p{M}+/u, url)) };
  },
});
