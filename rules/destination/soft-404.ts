import { cite, defineRule, review } from 'hreflint/rule';

/** The links whose target is never HTML. Frames, objects and prefetches are left out, because theirs may well be. */
const NEVER_HTML = [
  ...['img', 'source', 'script', 'video', 'audio', 'style', 'css'].map((element) => ({
    element,
    role: 'asset' as const,
  })),
  { attribute: 'style' },
  { role: 'stylesheet' as const },
];

export default defineRule({
  id: 'soft-404',
  title: 'Missing pages say that they are missing',
  class: 'Search guidance',
  severity: 'major',
  appliesTo: 'Google Search',
  fix: 'Point the link at the right address, or remove it. Have the server answer 404 for what does not exist.',
  needs: ['server'],
  codes: {
    soft_404: {
      since: '0.2',
      traits: ['dead_end'],
      title: 'Link to something missing that answers as if it were there',
      reason:
        'Found {urls} on {url} that answer 200 without being what they promise, for example “{example}” ({answer}).',
      note: '{answer}',
      why: 'Visitors get an error page, or a page without its image or script, and search engines are told that all is well.',
      forEditors: 'The page or file it leads to is gone; link to another one or remove the link.',
      cases: {
        plan: 'The redirect ends at the site’s page for missing addresses. Publish the new page, or redirect to another.',
      },
      topic: 'broken-links',
      citations: [cite('google-soft-404')],
      bad: [
        {
          url: '/gone',
          target: { isLikeMissing: true },
          given: 'when it gives the same page as an address that cannot exist',
          fix: null,
        },
        {
          url: '/logo.png',
          element: 'img',
          attribute: 'src',
          role: 'asset',
          target: { isHtmlForAsset: true },
          given: 'as an image that answers with HTML',
          fix: null,
        },
      ],
      good: [
        {
          url: '/page',
          element: 'link',
          role: 'asset',
          target: { isHtmlForAsset: true },
          given: 'as a prefetch',
        },
      ],
    },
  },
  judges: ['site', 'plan'],
  checkDestination({ isLikeMissing, isHtmlForAsset, redirects, plan, movedTo }) {
    if (plan && redirects.length === 0) return undefined;
    if (isLikeMissing)
      return {
        code: 'soft_404',
        values: {
          answer: 'gives the site’s page for missing addresses',
          ...(movedTo && { evidence: movedTo.reason }),
        },
        fix: movedTo && review(movedTo.url),
      };
    return isHtmlForAsset
      ? { code: 'soft_404', values: { answer: 'answers with an HTML page' }, slots: NEVER_HTML }
      : undefined;
  },
});
