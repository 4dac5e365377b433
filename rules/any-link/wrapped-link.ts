import { decodeLeniently, defineRule, review } from 'hreflint/rule';

/**
 * Returns the URL inside a wrapper. It may be in a parameter, between double underscores, or spelt with `-` for `%` and
 * `_` for `/`. A URL between underscores is not used if it has a `*`, which stands for some other character.
 */
function insideOf(url: string, query = ''): string | undefined {
  const values = [...new URLSearchParams(query).values()];
  const respelt = values.find((value) => /^https?-3A__/.test(value));
  if (respelt) return decodeLeniently(respelt.replaceAll('-', '%').replaceAll('_', '/'));
  return values.find((value) => /^https?:\/\//.test(value)) ?? /\/__(https?:\/\/[^*]+?)__;/.exec(url)?.[1];
}

export default defineRule({
  id: 'wrapped-link',
  title: 'Links go straight to their target',
  class: 'Heuristic',
  severity: 'minor',
  appliesTo: "hreflint's own check",
  fix: 'Link to the address inside.',
  options: {
    redirectors: [
      'safelinks.protection.outlook.com',
      'urldefense.com',
      'urldefense.proofpoint.com',
      'google.com/url',
      'l.facebook.com',
      'lm.facebook.com',
      'l.instagram.com',
      'youtube.com/redirect',
      'linkedin.com/safety/go',
      'slack-redir.net',
    ],
  },
  codes: {
    wrapped_link: {
      since: '0.2',
      title: 'Link copied with a mail or social redirector around it',
      reason:
        'Found {urls} on {url} that were probably copied from a mail or a social network with its redirector, for example “{example}”.',
      note: 'a redirector',
      why: 'It can stop working or show a warning, and often holds the email address of whoever copied it.',
      forEditors: 'Click the link, copy the address at which you arrive, and use that.',
      citations: [],
      bad: [
        {
          url: 'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fexample.org%2F&data=05',
          fix: review('https://example.org/'),
        },
        {
          url: 'https://www.google.com/url?sa=t&q=https://example.org/a',
          fix: review('https://example.org/a'),
        },
        {
          url: 'https://urldefense.com/v3/__https://example.org/a__;!!x$',
          fix: review('https://example.org/a'),
        },
        {
          url: 'https://urldefense.proofpoint.com/v2/url?u=https-3A__example.org_a&d=x',
          fix: review('https://example.org/a'),
        },
      ],
      good: [
        'https://www.google.com/search?q=https://example.org/',
        'https://www.facebook.com/sharer.php?u=https%3A%2F%2Fexample.com%2F',
      ],
    },
  },
  checkLink({ url, hostname, isSite, parts }, { redirectors }) {
    if (isSite || parts.host === undefined) return undefined;
    const address = `.${hostname}${parts.path}/`;
    const isRedirector = (name: string): boolean =>
      address.includes(`.${name}/`) && address.indexOf(`.${name}/`) < hostname.length;
    if (!redirectors.some(isRedirector)) return undefined;
    const inside = insideOf(url, parts.query);
    return {
      code: 'wrapped_link',
      start: parts.hostStart,
      end: parts.pathStart,
      fix: inside ? review(inside) : undefined,
    };
  },
});
