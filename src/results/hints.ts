import type { Options } from '../model/options.js';
import { count, shorten } from '../model/wording.js';
import type { Tally } from './tally.js';
import { sawOnlyLogin } from './trust.js';

const LOG_IN = 'pass --basic-auth, --header or --cookie-file';

/** After a crawl: the setting that would have helped. */
export function crawlHints(tally: Tally, options: Options, throttled: number): string[] {
  const { landing, firstTrap, disallowed, denied, htmlPages } = tally;
  const start = landing?.page;
  const hints = [
    disallowed > 0 &&
      `robots.txt blocks ${htmlPages === 0 ? 'the whole crawl' : count(disallowed, 'page')}; for your own or a staging site, pass --ignore-robots.`,
    start?.cause?.startsWith('robots.txt could not') &&
      'For your own or a staging site, pass --ignore-robots.',
    sawOnlyLogin(tally) && `To get past the login page, ${LOG_IN}.`,
    denied > 0 &&
      `The site refused ${count(denied, 'URL')} with 401 or 403; to log in, ${LOG_IN}, or check their values.`,
    htmlPages === 0 &&
      start?.outcome === 'redirected' &&
      `If that address is the same site, start there or add it with --host; if it is a login service, ${LOG_IN}.`,
    tally.firstWithheld &&
      `${count(tally.withheld, 'URL')} that may act on the site went unrequested, such as ${shorten(tally.firstWithheld.url, 200)}. The reports name each; if some are harmless, pass --follow with their pattern.`,
    throttled > 0 &&
      `The site answered 429 or 503 to ${count(throttled, 'request')}, so the crawl slowed down; set a lower --rate or --concurrency.`,
    landing?.stored.answer?.looksLike === 'shell' &&
      (options.render
        ? 'The start page has no links even after rendering; if it is slow, raise render_wait.'
        : 'The start page has scripts but no links, like an empty JavaScript shell; pass --render.'),
    firstTrap &&
      `${firstTrap.linked_from ?? firstTrap.url} leads into ${firstTrap.cause}. Mend the link, or leave the branch out with --exclude.`,
    options.insecure && 'TLS certificates were not verified (--insecure); --ca-file is safer.',
  ];
  return hints.filter((hint) => typeof hint === 'string');
}

/** After a crawl or a check. */
export function readingHints({ misread, firstMisread: page }: Tally): string[] {
  if (!page) return [];
  return [
    `${count(misread, 'link')} could not be read, and went unchecked: ${page.file ?? page.url} is not UTF-8, and declares no charset. Declare the charset, or save it as UTF-8.`,
  ];
}
