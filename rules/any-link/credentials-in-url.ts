import { cite, defineRule, review } from 'hreflint/rule';

export default defineRule({
  id: 'credentials-in-url',
  title: 'URLs hold no credentials',
  class: 'C3 Standard',
  severity: 'major',
  appliesTo: 'RFC 3986',
  fix: 'Take the credentials out of the URL, and change the password: it has been published.',
  codes: {
    credentials_in_url: {
      since: '0.1',
      traits: ['shows_secret'],
      title: 'User name or password in the URL',
      reason: 'Found {urls} on {url} with a user name or password, for example “{example}”.',
      note: 'visible to everyone',
      why: 'Anyone who opens the page can read it, and it ends up in logs and search indexes.',
      forEditors: 'Take the user name and password out of the address, and have the password changed.',
      cases: {
        corrected:
          'Use the address under “Change to”, and have the password changed, since anyone could read it.',
      },
      citations: [
        cite('userinfo-password-deprecated', ({ parts }) => parts.userinfo?.includes(':') === true),
        cite('userinfo-not-valid-url'),
      ],
      bad: [
        { url: 'https://ann:secret@example.org/', fix: review('https://example.org/') },
        { url: 'http://@example.org/', fix: review('http://example.org/') },
      ],
      good: ['/@team', 'mailto:ann@example.org', 'ssh://git@example.org/repo'],
    },
  },
  checkLink(link) {
    const { userinfo, authorityStart, hostStart } = link.parts;
    if (userinfo === undefined || !link.isWeb) return undefined;
    return {
      code: 'credentials_in_url',
      start: authorityStart,
      end: hostStart,
      fix: review(link.with({ userinfo: undefined })),
    };
  },
});
