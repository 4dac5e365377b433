import { cite, defineRule, parametersOf } from 'hreflint/rule';

export default defineRule({
  id: 'many-parameters',
  title: 'Addresses have few parameters',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Drop the parameters that do not change the content. Renaming a page needs a permanent redirect from its old address.',
  options: { max: 3 },
  codes: {
    many_parameters: {
      since: '0.1',
      title: 'Many parameters',
      reason: 'The address of {url} has {count} parameters; our threshold is {max}.',
      why: 'Each combination of parameters is one more address for a search engine to crawl.',
      forEditors: 'The site makes this address; ask a developer whether it can be simpler.',
      topic: 'addresses',
      citations: [cite('google-few-parameters')],
      bad: [{ url: 'https://example.com/s?a=1&b=2&c=3&d=4', fix: null }],
      good: ['https://example.com/s?a=1&b=2&c=3'],
    },
  },
  checkAddress({ url, parts }, _site, { max }) {
    const parameters = parametersOf(parts);
    const firstExtra = parameters[max];
    return (
      firstExtra && {
        code: 'many_parameters',
        start: firstExtra.start,
        end: url.length,
        values: { count: parameters.length, max },
      }
    );
  },
});
