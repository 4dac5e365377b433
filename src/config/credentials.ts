import type { Options } from './options.js';

/** Headers that say nothing of who is asking. */
export const PLAIN_HEADER =
  /^(?:accept.*|user-agent|host|referer|origin|from|via|forwarded|cache-control|pragma|connection|range|te|dnt|priority|save-data|upgrade-insecure-requests|x-requested-with|(?:content|if|sec)-.*|x-forwarded-(?:for|host|port|proto))$/i;

export function hasCredentials({ basic_auth, cookie_file, login, headers }: Options): boolean {
  return (
    Boolean(basic_auth ?? cookie_file ?? login) ||
    Object.keys(headers).some((name) => !PLAIN_HEADER.test(name))
  );
}

/** Basic auth only opens the site as a whole. Other credentials should also get past its login forms. */
export function isLoggedIn(options: Options): boolean {
  return hasCredentials({ ...options, basic_auth: undefined });
}
