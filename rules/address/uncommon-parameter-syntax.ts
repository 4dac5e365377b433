import { cite, defineRule, find } from 'hreflint/rule';

export default defineRule({
  id: 'uncommon-parameter-syntax',
  title: 'Parameters use = and &',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Write parameters as name=value, joined by &. Renaming a page needs a permanent redirect from its old address.',
  codes: {
    uncommon_parameter_syntax: {
      since: '0.1',
      title: 'Unusual parameter syntax',
      reason: 'The address of {url} separates its parameters with something other than = and &.',
      why: 'Search engines and analytics cannot tell the parameters apart.',
      forEditors: 'The site makes this address; ask a developer whether it can be simpler.',
      topic: 'addresses',
      citations: [cite('google-parameter-encoding')],
      bad: [
        { url: 'https://example.com/s?[a:1][b:2]', fix: null },
        { url: 'https://example.com/s?a,1,,b,2', fix: null },
        { url: 'https://example.com/s?a=1;b=2', fix: null },
      ],
      good: ['https://example.com/s?color=red,blue&at=12:30', 'https://example.com/s?size[]=m'],
    },
  },
  checkAddress({ parts: { query, queryStart } }) {
    const found = find(
      query?.includes('=') ? /;(?=[\w.-]+=)/ : /^(?:\[|%5B)|(?<=^[a-z][\w-]*)[,:](?=\w)/i,
      query,
      queryStart,
    );
    return found && { code: 'uncommon_parameter_syntax', ...found };
  },
});
