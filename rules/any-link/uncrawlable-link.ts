import { cite, defineRule, find } from 'hreflint/rule';

export default defineRule({
  id: 'uncrawlable-link',
  title: 'Links can be crawled',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Put a real address in href, or use a button for an action.',
  schemes: ['javascript'],
  codes: {
    uncrawlable_link: {
      since: '0.1',
      title: 'javascript: link',
      reason: 'Found {urls} on {url} with a script in place of an address, for example “{example}”.',
      why: 'Search engines cannot follow it, and visitors cannot open it in a new tab.',
      forEditors:
        'If it should lead to a page, enter that page’s address. Otherwise ask a developer for a button.',
      citations: [cite('google-resolvable-href')],
      bad: [{ url: 'javascript:openMenu()', fix: null }],
      good: [
        '/menu',
        { url: 'javascript:void(0)', element: 'iframe', attribute: 'src', given: 'as the source of a frame' },
      ],
    },
  },
  checkLink({ parts, element, attribute }) {
    const found = element === 'a' && attribute === 'href' ? find(/^javascript$/i, parts.scheme) : undefined;
    return found && { code: 'uncrawlable_link', ...found };
  },
});
