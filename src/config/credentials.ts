import type { Options } from './options.js';

/** Matches the headers that do not identify the user, and so are not credentials. */
export const PLAIN_HEADER =
  /^(?:accept.*|user-agent|host|referer|origin|from|via|forwarded|cache-control|pragma|connection|range|te|dnt|priority|save-data|upgrade-insecure-requests|x-requested-with|(?:content|if|sec)-.*|x-forwarded-(?:for|host|port|proto))$/i;

export function hasCredentials({ basic_auth, cookie_file, login, headers }: Options): boolean {
  return (
    Boolean(basic_auth ?? cookie_file ?? login) ||
    Object.keys(headers).some((name) => !PLAIN_HEADER.test(name))
  );
}

/**
 * Whether the crawl has credentials that should get past the site's login forms. Basic auth does not count, because it
 * only opens the site as a whole.
 */
export function isLoggedIn(options: Options): boolean {
  return hasCredentials({ ...options, basic_auth: undefined });
}
