import { cite, defineRule, review } from 'hreflint/rule';

const NAMED_AS: Record<string, string> = {
  canonical: 'the page’s canonical',
  hreflang: 'another language’s version',
  'sitemap-entry': 'a sitemap’s entry',
};

const LACKS = {
  file: 'no such file',
  route: 'the built site will have nothing there',
  publishing: 'its source exists, but is not published',
};

export default defineRule({
  id: 'broken-link',
  title: 'Links to the site lead somewhere',
  class: 'C3 Standard',
  severity: 'major',
  appliesTo: 'RFC 9110',
  fix: 'Point the link at the right address, restore or redirect the target, or remove the link.',
  // A wiki's tabs and tools answer 404 for a page that nobody has written, or for an empty list. Such links need no fix.
  options: {
    tools: ['action=edit', 'action=create', 'do=edit', 'Special:', 'Spezial:', 'Sp%C3%A9cial:', 'Especial:'],
  },
  codes: {
    broken_link: {
      since: '0.1',
      traits: ['dead_end'],
      title: 'Link to a page or file that does not exist',
      reason:
        'Found {urls} on {url} leading to nothing on the site itself, for example “{example}” ({answer}).',
      note: '{answer}',
      why: 'Visitors and search engines get an error page, or a page goes without its image or script.',
      forEditors: 'The page or file it leads to is gone; link to another one or remove the link.',
      cases: {
        plan: 'The redirect ends at a page that does not exist. Publish that page, or redirect to another.',
      },
      topic: 'broken-links',
      citations: [cite('not-found', (_link, { values }) => values?.['status'] === 404)],
      bad: [
        {
          url: '/Tea',
          target: { missing: true, variant: { existsAs: 'https://example.com/tea' } },
          given: 'when only /tea exists',
          fix: review('/tea'),
        },
        {
          url: '/tea',
          target: {
            missing: true,
            movedTo: { url: 'https://example.com/shop/tea', reason: 'the same name' },
          },
          given: 'when its page is now at /shop/tea',
          fix: review('/shop/tea'),
        },
        {
          url: '/gone',
          target: { missing: true, status: 404 },
          given: 'when it answers 404 or 410, or in check finds no file',
          fix: null,
        },
      ],
      good: [
        {
          url: '/index.php?title=Talk:Tea&action=edit',
          region: 'nav',
          target: { missing: true },
          given: 'as a tab of a wiki',
        },
        {
          url: '/busy',
          target: { status: 503 },
          given: 'when it answers 503; that page is listed as failed',
        },
      ],
    },
  },
  judges: ['site', 'plan'],
  watches: ({ missing, redirects, plan }) => missing && !(plan && redirects.length === 0),
  checkTarget(
    link,
    { url, status, redirects, variant, namedAs, missingFolder, lacks, movedTo },
    { tools },
    { isInContent },
  ) {
    if (!isInContent && tools.some((sign) => url.includes(sign))) return undefined;
    const answer =
      status === undefined
        ? LACKS[lacks ?? 'file']
        : `${redirects.length > 0 ? 'redirects to a' : 'answers'} ${status}`;
    const successor = variant?.existsAs ?? movedTo?.url;
    return {
      code: 'broken_link',
      values: {
        answer: namedAs.includes(link.role) ? `${NAMED_AS[link.role]}: ${answer}` : answer,
        status: status ?? '',
        ...(movedTo && { evidence: movedTo.reason }),
        ...(missingFolder && { folder: missingFolder }),
      },
      fix: successor === undefined ? undefined : review(link.pointedAt(successor)),
    };
  },
});
