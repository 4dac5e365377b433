import type { SessionCookie } from '../model/task.js';
import { decodeLeniently } from '../uri/percent.js';
import { looksSecret } from './known-secrets.js';

const SESSION_NAME = /sess|sid$|token|auth(?!or)|[cx]srf|logged|jwt/i;
const RANDOM = /(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{12}|[\da-f]{8}(?:-[\da-f]{4}){3}/i;

/** Picks the cookies that may identify a visitor. A cookie that holds a part of `url` only remembers that address. */
export function sessionsAmong(cookies: string[], url: string): SessionCookie[] {
  return cookies.flatMap((cookie): SessionCookie[] => {
    const [, name = '', value = ''] = /^\s*([^=;]*?)\s*=\s*"?([^;"]*?)\s*(?:[;"]|$)/.exec(cookie) ?? [];
    const decoded = decodeLeniently(value);
    const isSession =
      SESSION_NAME.test(name) || (RANDOM.test(decoded) && !decodeLeniently(url).includes(decoded));
    // The name goes into a label, where a number would be taken for one of the user's secrets.
    return isSession && looksSecret(value)
      ? [[name.replace(/\W/g, '').replace(/^(?=\d|$)/, '_'), value]]
      : [];
  });
}
