import {
  cite,
  defineRule,
  describeCharacter,
  find,
  invalidCharacters,
  percentEncode,
  review,
  safe,
  split,
  STRAY_PERCENT,
  type Fix,
  type Link,
  type Problem,
} from 'hreflint/rule';

const SPACE_AFTER_SCHEME = /(?<=^(?:mailto|tel):) +/i;

function isInHost({ parts }: Link, index: number): boolean {
  return index >= parts.hostStart && index < parts.pathStart;
}

/**
 * Makes the repairs that a browser makes before it parses a URL (URL Standard, 4.4). In a `tel:` number, it replaces
 * spaces with the separator of RFC 3966, 5.1.1.
 */
function repairAsRead(link: Link): string {
  const url = link.url.replace(/[\t\n\r]/g, '').replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$/g, '');
  if (link.isWeb) return url.replace(/^[^?#]*/, (beforeQuery) => beforeQuery.replaceAll('\\', '/'));
  return url.replace(/^tel:[^;]*/i, (number) =>
    number.replace(/(?<=[:+-]) +|(?<! ) +(?=-|$)/g, '').replace(/ +/g, '-'),
  );
}

function mendCharacters(link: Link): Fix | undefined {
  // A route in a fragment gets no fix. Scripts read it as it is, and take a second `#` for the start of its own fragment.
  if (/^[/!].*#/s.test(link.parts.fragment ?? '')) return undefined;
  if (SPACE_AFTER_SCHEME.test(link.url)) return review(link.url.replace(SPACE_AFTER_SCHEME, ''));
  // Encoding a doubled `#` would keep the typo, and hide it.
  if (link.url.includes('##')) return review(link.url.replace(/#{2,}/g, '#'));
  const url = repairAsRead(link);
  const parts = split(url);
  let mended = '';
  let from = 0;
  for (let index of invalidCharacters(url, parts)) {
    // When there are several `@`, the last is the delimiter. So the `@` to encode is the one before each reported `@`.
    if (url[index] === '@') index = url.lastIndexOf('@', index - 1);
    else if (index >= parts.hostStart && index < parts.pathStart) return undefined;
    if (index < from) break;
    mended += url.slice(from, index) + percentEncode(url.charAt(index));
    from = index + 1;
  }
  return safe(mended + url.slice(from));
}

function checkCharacters(link: Link): Problem<'invalid_characters'> | undefined {
  const found = invalidCharacters(link.url, link.parts);
  const [start] = found;
  if (start === undefined) return undefined;
  const characters = [...new Set(found.map((index) => link.url[index]))].join('');
  const values = { char: describeCharacter(link.url.charAt(start)), characters };
  return { code: 'invalid_characters', start, values, fix: mendCharacters(link) };
}

function checkEscapes(link: Link): Problem<'bad_percent_encoding'> | undefined {
  const stray = link.url.includes('%') && find(STRAY_PERCENT, link.url);
  if (!stray) return undefined;
  const fix = isInHost(link, stray.start) ? undefined : review(link.url.replace(STRAY_PERCENT, '%25'));
  return { code: 'bad_percent_encoding', ...stray, fix };
}

function holds(pattern: RegExp): (link: Link, problem: Problem) => boolean {
  return (_link, { values }) => pattern.test(String(values?.['characters']));
}

const ON_BOTH = [cite('limited-character-set'), cite('reserved-as-data'), cite('google-std66')];

export default defineRule({
  id: 'uri-syntax',
  title: 'URLs follow RFC 3986',
  class: 'C3 Standard',
  severity: 'minor',
  appliesTo: 'RFC 3986',
  fix: 'Generate every URL with a standards-compliant encoder (encode path segments and query values separately).',
  codes: {
    invalid_characters: {
      since: '0.1',
      title: 'Character not allowed in a URL',
      reason:
        '{n} URLs on {url} contain characters that RFC 3986 (IETF STD 66) does not allow unencoded, for example “{example}” (character {char}). Google supports URLs as defined by IETF STD 66.',
      note: '{char}',
      why: 'Browsers tolerate many of these, but email programs, crawlers and strict servers may cut the link there or reject it.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [
        ...ON_BOTH,
        cite('disallowed-printable-ascii', holds(/[<>" {}|\\^`]/)),
        cite('brackets-only-in-host', holds(/[[\]]/)),
      ],
      bad: [
        { url: '/price list.pdf', fix: safe('/price%20list.pdf') },
        {
          url: 'https://fonts.example.net/css?family=Lora|Inter',
          fix: safe('https://fonts.example.net/css?family=Lora%7CInter'),
        },
        { url: '/shop?size[]=m', fix: safe('/shop?size%5B%5D=m') },
        { url: 'img\\logo.png', fix: safe('img/logo.png') },
        { url: 'tel:+44 20 7946 0000', fix: safe('tel:+44-20-7946-0000') },
        { url: 'mailto: ann@example.com', fix: review('mailto:ann@example.com') },
        { url: 'guide##setup', fix: review('guide#setup') },
        { url: '#/guide#install', fix: null },
        { url: 'https://my site.example/', fix: null },
      ],
      good: ['/price%20list.pdf', '/gemüse', 'http://[2001:db8::7]/', '/@team/a@b'],
    },
    bad_percent_encoding: {
      since: '0.1',
      traits: ['explains_dead_end'],
      title: 'Malformed percent-encoding',
      reason:
        '{n} URLs on {url} contain malformed percent-encoding, for example “{example}”. RFC 3986 percent-encoding is a % followed by two hexadecimal digits.',
      note: '% without two hexadecimal digits',
      why: 'A % starts a code for another character. Without a valid code after it, many servers answer with an error. A real percent sign is written %25.',
      forEditors: 'Write each percent sign of the name as %25, or give the file a name without one.',
      topic: 'encoding',
      citations: [cite('percent-triplet'), ...ON_BOTH],
      bad: [{ url: '/sale/100%', fix: review('/sale/100%25') }],
      good: ['/sale/100%25', '/men%FC'],
    },
  },
  counters: { non_ascii_count: ({ url }) => url.match(/[^\0-\x7f]/gu)?.length ?? 0 },
  checkLink: (link) => [checkCharacters(link), checkEscapes(link)],
});
