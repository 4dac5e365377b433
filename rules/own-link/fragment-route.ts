import { cite, defineRule, find } from 'hreflint/rule';

export default defineRule({
  id: 'fragment-route',
  title: 'Content has its own path',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Give each view a path of its own, with the History API.',
  codes: {
    fragment_route: {
      since: '0.1',
      title: 'Page chosen by the fragment',
      reason: 'Found {urls} on {url} where the part after # chooses the content, for example “{example}”.',
      why: 'Search engines generally ignore what follows the #, so they see all such pages as one.',
      forEditors: 'Ask a developer to give this view an address of its own.',
      topic: 'addresses',
      citations: [cite('google-no-fragments')],
      bad: [
        { url: '/#/potatoes', fix: null },
        { url: '#!shop', fix: null },
      ],
      good: ['/faq#fees'],
    },
  },
  checkLink({ parts, isSite }) {
    const found = isSite ? find(/^[/!]/, parts.fragment, parts.fragmentStart) : undefined;
    return found && { code: 'fragment_route', start: found.start - 1, end: found.end };
  },
});
