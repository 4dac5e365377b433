import { defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'outside-base-path',
  title: 'Links stay below the base URL',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'RFC 3986',
  fix: "Put the base path before the link, make the link relative, or use the generator's function for links.",
  needs: ['folder'],
  codes: {
    outside_base_path: {
      since: '0.2',
      title: 'Link that probably lacks the base path',
      reason:
        'Found {urls} on {url} leaving the base URL although the target lies below it, for example “{example}”.',
      note: 'the file is at {location}',
      why: 'It works on a local preview, and leads out of the site once that is published in its folder.',
      forEditors: 'Open the published page, and copy its address from there.',
      topic: 'broken-links',
      citations: [],
      bad: [
        {
          url: '/guide/',
          target: { belowBase: 'https://example.com/dir/guide/' },
          given: 'in check --base-url https://example.com/dir/, when the folder has guide/',
          fix: review('/dir/guide/'),
        },
      ],
      good: [
        { url: '/pricing/', given: 'when the folder has no such file; it is counted as unchecked' },
        {
          url: 'https://example.com/guide/',
          target: { belowBase: 'https://example.com/dir/guide/' },
          given: 'as a link that names its host',
        },
      ],
    },
  },
  watches: ({ belowBase }) => belowBase !== undefined,
  checkTarget(link, { belowBase: location = '' }) {
    // A navigation link that names its host usually leaves the base path on purpose.
    if (link.role === 'navigation' && link.parts.host !== undefined) return undefined;
    return { code: 'outside_base_path', values: { location }, fix: review(link.pointedAt(location)) };
  },
});
