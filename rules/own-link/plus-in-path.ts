import { cite, defineRule, find } from 'hreflint/rule';

export default defineRule({
  id: 'plus-in-path',
  title: 'A + in a path is meant as a plus',
  class: 'Heuristic',
  severity: 'info',
  appliesTo: 'RFC 3986',
  fix: 'Use hyphens between words, or %20 if the name has a space.',
  codes: {
    plus_in_path: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: '+ between words in a path',
      reason:
        'Found {urls} on {url} where a + in the path probably stands for a space, for example “{example}”.',
      why: 'A + means a space only in a query. In a path it is a plus sign, and programs disagree about it.',
      forEditors: 'It works as it is. In new names, put hyphens between the words.',
      topic: 'encoding',
      citations: [cite('reserved-without-role-is-data')],
      bad: [{ url: '/red+shoes', fix: null }],
      good: ['/c++/intro', '/s?q=red+shoes'],
    },
  },
  checkLink({ parts, isSite }) {
    const found = isSite ? find(/(?<=[\p{L}\d])\+(?=[\p{L}%])/u, parts.path, parts.pathStart) : undefined;
    return found && { code: 'plus_in_path', ...found };
  },
});
