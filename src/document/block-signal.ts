/** A sign that the server sent something else in place of a page. Whether it did depends on the rest of the site. */
export type BlockSignal =
  /** It holds a login form, or redirects to one. */
  | 'login'
  /** It is `noindex`, and offers to log in and come back. */
  | 'login_prompt'
  /** It is a temporary redirect. */
  | 'redirect'
  /** It has scripts or a form, and no link to the site. */
  | 'shell'
  /** It has no text, or is data such as JSON. */
  | 'empty'
  /** Another address gives the same answer. */
  | 'duplicate'
  /** With `--render`: its scripts got no data, or did not finish. */
  | 'no_data';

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
