import { cite, defineRule, encodeNonAscii, find, safe } from 'hreflint/rule';

export default defineRule({
  id: 'unencoded-non-ascii',
  title: 'Non-ASCII characters are percent-encoded',
  class: 'Search guidance',
  severity: 'info',
  appliesTo: "Google's URL guidance",
  fix: 'Percent-encode the characters as UTF-8. Visitors still see the readable form in the address bar.',
  codes: {
    unencoded_non_ascii: {
      since: '0.1',
      traits: ['may_be_habit'],
      title: 'Non-ASCII character, not encoded',
      reason:
        'Found {urls} on {url} with raw non-ASCII characters, for example “{example}”. They are valid, and browsers encode them.',
      why: 'This is valid and works in browsers. Google recommends the encoded form in links, which also survives tools that mishandle other alphabets.',
      forEditors: 'It works as it is. In new links, paste the address as the browser copies it.',
      topic: 'encoding',
      citations: [cite('google-non-ascii'), cite('iri-utf8-step')],
      bad: [
        { url: '/gemüse', fix: safe('/gem%C3%BCse') },
        {
          url: '/ü?q=ü',
          encoding: 'windows-1252',
          given: 'on a page that is not UTF-8',
          fix: safe('/%C3%BC?q=ü'),
        },
      ],
      good: ['/gem%C3%BCse', 'https://münchen.example/'],
    },
  },
  checkLink(link) {
    const { pathStart, query } = link.parts;
    const found = find(/[^\0-\x7f]+/, link.url.slice(pathStart), pathStart);
    if (!found) return undefined;
    const { path, fragment } = link.parts;
    // A page that is not UTF-8 sends its query in its own encoding, so UTF-8 escapes would change what the server gets.
    const mended = link.with({
      path: encodeNonAscii(path),
      query: query && link.page.isUtf8 ? encodeNonAscii(query) : query,
      fragment: fragment && encodeNonAscii(fragment),
    });
    return { code: 'unencoded_non_ascii', ...found, fix: mended === link.url ? undefined : safe(mended) };
  },
});
