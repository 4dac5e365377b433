import { COMMAND_PARAMETERS } from '../../unsafe-links/words.js';
import { pathAndQuery } from '../../uri/resolve.js';

/** A segment of plain letters names a section or a script. Any other segment is treated as a variable value. */
const FIXED_SEGMENT = /^(?:[a-z_]{1,20}(?:\.[a-z]{2,4})?|[a-z]{2}-[a-z]{2})?$/i;
const VIEW_PARAMETERS = new Set([...COMMAND_PARAMETERS, 'view', 'tab', 'format']);

/** The coarse and the fine URL pattern that a URL falls into. */
export interface UrlPatterns {
  /** The URL's section, and whether it has a query, such as `/shop/**?*`. */
  coarse: string;
  /** The shape of the URL's path and the names of its parameters, such as `/wiki/index.php?*action=history*title=*`. */
  fine: string;
}

/** A wiki keeps pages of different kinds in one folder, as in `Talk:Tea`. */
function namespaceOf(name: string): string {
  return /^[a-z_]{3,30}:(?!\/)/i.exec(name)?.[0] ?? '';
}

function parametersIn(query: string): string[] {
  const patterns = query.split(/[&;]/).map((parameter) => {
    const [name = '', value = ''] = parameter.split('=');
    const fixed = VIEW_PARAMETERS.has(name) && FIXED_SEGMENT.test(value) ? value : namespaceOf(value);
    return parameter.includes('=') ? `${name.replace(/%..|[^a-z_-]/gi, '*')}=${fixed}*` : '';
  });
  return [...new Set(patterns)].sort();
}

export function sectionOf(url: string): string {
  return /^\/([^/?;]*)/.exec(pathAndQuery(url))?.[1] ?? '';
}

/**
 * Returns the patterns of a URL. A first segment is kept only if `isKnownSection` accepts it, so a trap that generates
 * first segments cannot create endless patterns.
 */
export function patternsOf(url: string, isKnownSection: (section: string) => boolean): UrlPatterns {
  const [, path = '', query] = /^\/([^?]*)(?:\?(.*))?$/s.exec(pathAndQuery(url)) ?? [];
  const segments = path.split('/');
  const hasSlash = segments.length > 1 && segments.at(-1) === '';
  const shapes = (hasSlash ? segments.slice(0, -1) : segments).map((segment, index, all) => {
    const isPageName = index === all.length - 1 && query === undefined;
    return FIXED_SEGMENT.test(segment) && (index > 0 || isKnownSection(segment)) && !isPageName
      ? segment
      : `${index > 0 ? namespaceOf(segment) : ''}*`;
  });
  const ending = hasSlash ? '/' : '';
  const coarse = shapes.length > 1 ? `/${shapes[0]}/**` : `/${shapes[0]}${query === undefined ? '' : ending}`;
  const fine = `/${shapes.join('/')}${ending}`;
  return query === undefined
    ? { coarse, fine }
    : { coarse: `${coarse}?*`, fine: `${fine}?*${parametersIn(query).join('')}` };
}
