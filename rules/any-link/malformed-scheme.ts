import { cite, defineRule, review } from 'hreflint/rule';

// These patterns match `http`, `https` or a typo of either, followed by anything that resembles `://`.
const NAME = '(?:h+[tp]{2,5}s*|t+ps?)';
const ONE = String.raw`(?:https?:(?!%2f)[: ]*[/\\]*|${NAME} ?[:;]+ ?[/\\]+|https?//+|https?/(?=www\.))`;
const START = new RegExp(`^(?:${ONE}+|://)`, 'i');
const WITHOUT_SLASHES = /^(ftp|wss?):\/?(?=[^/\\])/i;

export default defineRule({
  id: 'malformed-scheme',
  title: 'Schemes are spelt out correctly',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'URL Standard',
  fix: 'Start the URL with exactly one https://.',
  codes: {
    malformed_scheme: {
      since: '0.1',
      traits: ['explains_dead_end', 'not_meant_as_relative'],
      title: 'Mistyped http:// or https://',
      reason:
        'Found {urls} on {url} whose start is probably a mistyped http:// or https://, for example “{example}”.',
      note: 'should be {scheme}://',
      why: 'A browser takes it for a page on your own site, or for an unknown app, so visitors do not reach the site that was meant.',
      forEditors: 'Make the address start with https://, exactly once.',
      topic: 'broken-links',
      citations: [
        cite('missing-slashes', ({ url }) => /^https?:(?![/\\]{2})/i.test(url)),
        cite('google-resolvable-href', ({ element }) => element === 'a'),
      ],
      bad: [
        { url: 'https:/example.org/a', fix: review('https://example.org/a') },
        { url: 'https//example.org/a', fix: review('https://example.org/a') },
        { url: 'wss:/example.org/', fix: review('wss://example.org/') },
        { url: 'htp://example.org/', fix: review('http://example.org/') },
        { url: 'http://https://example.org/a', fix: review('https://example.org/a') },
      ],
      good: ['//cdn.example.net/a.js', 'slack://open?team=T1', 'http/client.html', 'ssh://example.org'],
    },
  },
  checkLink({ url }) {
    const [slipped, name = ''] = WITHOUT_SLASHES.exec(url) ?? [];
    if (slipped)
      return {
        code: 'malformed_scheme',
        start: 0,
        end: slipped.length,
        values: { scheme: name },
        fix: review(`${name}://${url.slice(slipped.length)}`),
      };
    const start = START.exec(url)?.[0];
    if (!start || /^https?:[/\\]{2}$/i.test(start)) return undefined;
    const rest = url.slice(start.length);
    const scheme = /(?:s|^)[^a-z]*$/i.test(start) ? 'https' : 'http';
    return {
      code: 'malformed_scheme',
      start: 0,
      end: start.length,
      values: { scheme },
      fix: /^[^/?#]+\.|^localhost/.test(rest) ? review(`${scheme}://${rest}`) : undefined,
    };
  },
});
