import { defineRule, review } from 'hreflint/rule';

function isOnDotlessHost(page: string): boolean {
  return /^https?:\/\/(?!localhost\b)[\w-]+(?::\d+)?\//.test(page);
}

export default defineRule({
  id: 'dotless-host',
  title: 'Hosts have a domain',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: "hreflint's own check",
  fix: 'For a page of this site, start the link with one slash. For another site, give its whole domain.',
  codes: {
    dotless_host: {
      since: '0.2',
      title: 'Page name where a domain should be',
      reason: 'Found {urls} on {url} whose host is probably the name of a page, for example “{example}”.',
      note: 'read as another site',
      why: 'A browser looks for a server of that name, and finds none.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'broken-links',
      citations: [],
      bad: [
        { url: 'http://kontakt/', fix: review('/kontakt/') },
        { url: '//kontakt/team?a=1', fix: review('/kontakt/team?a=1') },
        { url: 'https://undefined/a', fix: null },
      ],
      good: [
        'http://localhost/',
        'http://[2001:db8::7]/',
        { url: 'http://wiki/a', page: 'http://intranet/', given: 'on a site that is itself on such a host' },
      ],
    },
  },
  checkLink(link) {
    const { url, hostname, isWeb, isSite, parts } = link;
    // A port shows that a server was meant. A scheme in the host's place is reported under another code.
    if (!isWeb || isSite || !parts.host || parts.port !== undefined || parts.userinfo !== undefined)
      return undefined;
    if (
      !/^[a-z][\w-]*$/.test(hostname) ||
      /^(?:localhost|https?|www)$/.test(hostname) ||
      isOnDotlessHost(link.pageUrl)
    )
      return undefined;
    const fix = /^(?:undefined|null)$/.test(hostname) ? undefined : review(`/${url.slice(parts.hostStart)}`);
    return { code: 'dotless_host', start: parts.hostStart, end: parts.pathStart, fix };
  },
});
