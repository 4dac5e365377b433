import { cite, defineRule } from 'hreflint/rule';

const DEAD_ENDS = {
  no_such_host: 'no such host',
  expired_certificate: 'an expired certificate',
  foreign_certificate: 'a certificate for another host',
};

export default defineRule({
  id: 'broken-external-link',
  title: 'Links to other sites lead somewhere',
  class: 'C3 Standard',
  severity: 'major',
  appliesTo: 'RFC 9110',
  fix: 'Link to the new address or to an archived copy, or remove the link.',
  judges: ['other-sites'],
  codes: {
    broken_external_link: {
      since: '0.2',
      title: 'Link to another site that leads nowhere',
      reason: 'Found {urls} on {url} leading to nothing on another site, for example “{example}” ({answer}).',
      note: '{answer}',
      why: 'Visitors get an error page or a security warning.',
      forEditors: 'The other site’s page is gone or unsafe; link to another one or remove the link.',
      topic: 'broken-links',
      citations: [cite('not-found', (_link, { values }) => values?.['status'] === 404)],
      bad: [
        {
          url: 'http://other.example/gone',
          target: { missing: true, status: 404 },
          given:
            'with --external, when it answers 404 or 410, has no such host, or has a certificate that is expired or for another host',
          fix: null,
        },
      ],
      good: [
        {
          url: 'http://other.example/members',
          target: { status: 403 },
          given: 'when it answers 403; that is listed as unverified',
        },
      ],
    },
  },
  checkDestination({ missing, deadEnd, status, redirects }) {
    if (!missing && !deadEnd) return undefined;
    const end = deadEnd ? DEAD_ENDS[deadEnd] : `a ${status ?? 'missing file'}`;
    const answer = redirects.length > 0 ? `redirects to ${end}` : deadEnd ? end : `answers ${status}`;
    return { code: 'broken_external_link', values: { answer, status: status ?? '' } };
  },
});
