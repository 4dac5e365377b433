import { cite, decodeLeniently, defineRule, parametersOf } from 'hreflint/rule';

export default defineRule({
  id: 'repeated-parameter',
  title: 'Each parameter appears once',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Give the parameter once, with its values separated by commas. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    repeated_parameter: {
      since: '0.1',
      title: 'Parameter given twice',
      reason: 'The address of {url} has the parameter “{name}” more than once.',
      why: 'Search engines and servers may keep only one of the values.',
      forEditors: 'The site makes this address; ask a developer whether it can be simpler.',
      topic: 'addresses',
      citations: [cite('google-duplicate-parameter')],
      bad: [{ url: 'https://example.com/s?type=candy&type=sweet', fix: null }],
      good: ['https://example.com/s?type=candy,sweet'],
    },
  },
  checkAddress({ parts }) {
    const seen = new Set<string>();
    for (const { name, start, end } of parametersOf(parts)) {
      if (seen.has(decodeLeniently(name)))
        return { code: 'repeated_parameter', start, end, values: { name } };
      seen.add(decodeLeniently(name));
    }
    return undefined;
  },
});
