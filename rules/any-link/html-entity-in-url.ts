import { cite, decodeEntities, defineRule, find, review, type Link, type Problem } from 'hreflint/rule';

const LEFT_OVER = /&(?:(?:amp(?:;|%3B))+|(?:quot|apos|lt|gt|nbsp|#0*3[489]|#x0*2[267]);)/i;
// A name with no semicolon, which a browser still decodes if it is one of the legacy entities.
const BARE_NAME = /&(?!amp\b)[a-z][a-z\d]*(?![a-z\d=;])/gi;
const LIKELY_NAMES = 'reg copy sect para not times cent pound yen deg micro divide'.split(' ');
const NAME_OF = new Map(LIKELY_NAMES.map((name) => [decodeEntities(`&${name};`), name]));
const EATEN = new RegExp(String.raw`[${[...NAME_OF.keys()].join('')}](?=[_.[-][\w.[\]-]{0,60}=)`, 'g');

function eatenInMarkup({ url, markup, parts }: Link): Problem<'html_entity_in_url'> | undefined {
  if (markup === url || parts.query === undefined || decodeEntities(markup) !== url) return undefined;
  const meant = decodeEntities(markup.replace(BARE_NAME, (name) => `&amp;${name.slice(1)}`));
  if (meant === url) return undefined;
  const start = url.split('').findIndex((character, index) => character !== meant[index]);
  return { code: 'html_entity_in_url', start: start < 0 ? url.length - 1 : start, fix: review(meant) };
}

/** Finds a parameter name such as `&copy` that an editor or a CMS decoded as an entity before the page was written. */
function eatenEarlier(link: Link): Problem<'html_entity_in_url'> | undefined {
  const { query, queryStart } = link.parts;
  const found = find(EATEN, query, queryStart);
  return (
    found && {
      code: 'html_entity_in_url',
      ...found,
      fix: review(link.with({ query: query?.replace(EATEN, (sign) => `&${NAME_OF.get(sign)}`) })),
    }
  );
}

export default defineRule({
  id: 'html-entity-in-url',
  title: 'Ampersands are escaped exactly once',
  class: 'Heuristic',
  severity: 'major',
  appliesTo: 'HTML Standard',
  fix: 'Keep a plain & in the URL, and write it as &amp; once, when the URL goes into HTML.',
  codes: {
    html_entity_in_url: {
      since: '0.1',
      traits: ['explains_dead_end'],
      title: 'HTML entity mixed up in the URL',
      reason:
        'Found {urls} on {url} where an & was probably escaped for HTML twice, or not at all, for example “{example}”.',
      note: 'probably meant as a plain &',
      why: 'The server gets a parameter with a wrong name, such as “amp;page”, or does not get it at all.',
      forEditors: 'Open the page that was meant, copy its address from the browser, and use that.',
      topic: 'encoding',
      citations: [
        cite('legacy-entity-in-attribute', ({ url }) => !LEFT_OVER.test(url)),
        cite('google-parameter-encoding'),
      ],
      bad: [
        { url: '/s?a=1&amp;b=2', markup: '/s?a=1&amp;amp;b=2', fix: review('/s?a=1&b=2') },
        { url: '/s?a=1®_id=2', markup: '/s?a=1&reg_id=2', given: 'in HTML', fix: review('/s?a=1&reg_id=2') },
      ],
      good: ['/s?a=1&copy=2', '/s?a=1&b=2', '/s?brand=Acme®'],
    },
  },
  checkLink(link) {
    const { url } = link;
    const leftOver = find(LEFT_OVER, url);
    if (!leftOver) return eatenInMarkup(link) ?? eatenEarlier(link);
    const mended = url.replace(new RegExp(LEFT_OVER, 'gi'), (entity) =>
      decodeEntities(entity.replace(/%3B/gi, ';').replace(/(?:amp;)+/i, 'amp;')),
    );
    return { code: 'html_entity_in_url', ...leftOver, fix: review(mended) };
  },
});
