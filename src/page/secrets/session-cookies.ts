import type { SessionCookie } from '../../model/task.js';
import { looksSecret } from './secret.js';

const SESSION_NAME = /sess|sid$|token|auth(?!or)|[cx]srf|logged|jwt/i;
const RANDOM = /(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{12}|[\da-f]{8}(?:-[\da-f]{4}){3}/i;

/** Of the cookies that `url` set, those that may stand for a visitor. One that holds a part of `url` only remembers it. */
export function sessionsAmong(setCookies: string[], url: string): SessionCookie[] {
  return setCookies.flatMap((cookie): SessionCookie[] => {
    const [, name = '', value = ''] = /^([^=;]*)=\s*"?([^;"]*)/.exec(cookie) ?? [];
    const isSession = SESSION_NAME.test(name.trim()) || (RANDOM.test(value) && !url.includes(value.trim()));
    // The name goes into a label, where a number would be that of one of the user's secrets.
    return isSession && looksSecret(value.trim())
      ? [[name.replace(/\W/g, '').replace(/^(?=\d|$)/, '_'), value.trim()]]
      : [];
  });
}
