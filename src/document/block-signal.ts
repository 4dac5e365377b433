/**
 * A hint that the server sent something else instead of a page. Whether the page is really blocked depends on the
 * rest of the site.
 */
export type BlockSignal =
  /** The page holds a login form, or redirects to one. */
  | 'login'
  /** The page is `noindex`, and offers to log in and come back. */
  | 'login_prompt'
  /** The response is a temporary redirect. */
  | 'redirect'
  /** The page has scripts or a form, and no link to the site. */
  | 'shell'
  /** The page has no text, or is data such as JSON. */
  | 'empty'
  /** Another address gives the same answer. */
  | 'duplicate'
  /** With `--render`, the page's scripts got no data or did not finish. */
  | 'no_data';

/** Text that appears on the challenge pages of bot protection services. The config's `challenge_markers` adds to it. */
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

/** The headers with which a bot protection service says that it answered instead of the site. */
export const CHALLENGE_HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated'];
