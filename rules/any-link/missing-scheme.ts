import { cite, defineRule, review } from 'hreflint/rule';

const ADDRESS = /^([\w.+-]{1,64}@)?((?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24})(?::\d+)?(?=(\/)|[?#]|$)/u;
// Several of these file endings are also top-level domains, but in a link they far more often end a file name.
const FILE_ENDING =
  /\.(?:[sx]?html?(?:\.\w+)?|php|aspx?|jsp|[cm]?[jt]s|css|json|xml|txt|md|rst|pdf|png|jpe?g|gif|svg|webp|avif|ico|mp[34]|mov|zip|gz|xz|py|sh|pl|rs|rb|cs|go|cc|so|ps|docx?|xlsx?|csv|woff2?)$/i;
// Matches folders that are named after packages and only look like hosts: `java.se/`, `jdk.net/`, `socket.io/`.
const PACKAGE = /^(?:javax?|jdk|com|org|net|sun|android|system|asp|vb|ado|socket|engine)\./i;

function looksLikeHost(name: string, hasPath: boolean): boolean {
  if (/^www\d?\..+\./i.test(name)) return true;
  if (PACKAGE.test(name)) return false;
  return (
    /\.(?:com|org|net|edu|gov|(?:co|com|org|ac|gov)\.[a-z]{2})$/.test(name) ||
    (hasPath && /\.(?:[a-z]{2}|info|biz)$/.test(name))
  );
}

export default defineRule({
  id: 'missing-scheme',
  title: 'Links to other sites name their scheme',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'RFC 3986',
  fix: 'Put https:// before a web address, and mailto: before an email address.',
  codes: {
    missing_scheme: {
      since: '0.1',
      traits: ['explains_dead_end', 'not_meant_as_relative'],
      title: 'Address without its https:// or mailto: prefix',
      reason: 'Found {urls} on {url} where https:// or mailto: is probably missing, for example “{example}”.',
      note: 'read as a page on this site',
      why: 'Without it, a browser looks for a page of that name on your own site.',
      forEditors: 'Put https:// before a web address, or mailto: before an email address.',
      topic: 'broken-links',
      citations: [cite('google-resolvable-href', ({ element }) => element === 'a')],
      bad: [
        { url: 'www.example.org/terms', fix: review('https://www.example.org/terms') },
        { url: 'example.com', fix: review('https://example.com') },
        { url: 'shop.example.de/agb', fix: review('https://shop.example.de/agb') },
        { url: 'sales@example.com', fix: review('mailto:sales@example.com') },
      ],
      good: [
        'logo@2x.png',
        'java.base/module-summary.html',
        'jdk.net/module-summary.html',
        'README.md',
        'www.example.org.html',
      ],
    },
  },
  checkLink({ url, element, role }) {
    const [whole, mailbox, host, slash] = ADDRESS.exec(url) ?? [];
    if (!whole || !host || FILE_ENDING.test(host)) return undefined;
    const isMistake = mailbox
      ? element === 'a' && role === 'navigation' && !slash
      : looksLikeHost(host, Boolean(slash));
    return isMistake
      ? {
          code: 'missing_scheme',
          start: 0,
          end: whole.length,
          fix: review(`${mailbox ? 'mailto:' : 'https://'}${url}`),
        }
      : undefined;
  },
});
