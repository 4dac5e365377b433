/** How an answer resembles a wall that stands in for a page. Whether it is one depends on the baseline and the credentials. */
export type Look =
  /** It has a password field. */
  | 'login'
  /** It is `noindex`, and offers to log in and come back. */
  | 'invitation'
  /** It redirects to a login. */
  | 'to_login'
  /** It redirects for the time being, within the site or out of it. */
  | 'detour'
  | 'to_elsewhere'
  /** It loads scripts, and has no link to the site. */
  | 'shell'
  /** It has a script of its own, a form or a refresh, and no link to the site. */
  | 'bare'
  | 'empty'
  /** It is data, such as JSON. */
  | 'data'
  /** Other pages have its title. */
  | 'twin'
  /** With `--render`: a call of its scripts failed, or was refused. */
  | 'call_failed'
  | 'call_refused';

/** Text that the pages of bot protection hold. The config's `challenge_markers` adds to it. */
export const CHALLENGE_MARKERS = [
  '/cdn-cgi/challenge-platform/h/',
  'cf_chl_opt',
  'captcha-delivery.com',
  '_Incapsula_Resource',
  'px-captcha',
  'awswaf.com',
  '/.within.website/',
  'sgcaptcha',
  'ddos-guard',
];

/** The headers with which such a service says that it answered in place of the site. */
export const CHALLENGE_HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated'];
