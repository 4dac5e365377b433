import { cite, defineRule } from 'hreflint/rule';

export default defineRule({
  id: 'long-url',
  title: 'Addresses are of a workable length',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: "hreflint's own check",
  fix: 'Keep data out of the address, or shorten it. Renaming a page needs a permanent redirect from its old address.',
  options: { max_bytes: 2048 },
  codes: {
    long_url: {
      since: '0.1',
      title: 'Very long address',
      reason:
        'The address of this page has {bytes} bytes, which is probably too long; our threshold is {max}.',
      why: 'Some servers, proxies and email programs cut or refuse long addresses.',
      forEditors: 'Keep new addresses shorter. Rename this page only if its old address gets a redirect.',
      topic: 'addresses',
      citations: [cite('length-8000', ({ url }) => url.length > 8000)],
      bad: [
        {
          url: 'https://example.com/a-rather-long-address',
          options: { max_bytes: 30 },
          given: 'with max_bytes set to 30',
          fix: null,
        },
      ],
      good: ['https://example.com/a-rather-long-address'],
    },
  },
  checkAddress: ({ url }, _site, { max_bytes: max }) =>
    url.length > max
      ? { code: 'long_url', start: max, end: url.length, values: { bytes: url.length, max } }
      : undefined,
});
