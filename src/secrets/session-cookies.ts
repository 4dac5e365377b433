import { generatedPattern } from '../uri/generated.js';
import { decodeLeniently } from '../uri/percent.js';
import { looksSecret } from './known-secrets.js';

const SESSION_NAME = /sess|sid$|token|auth(?!or)|[cx]srf|logged|jwt/i;
const RANDOM = generatedPattern({ shortest: 12, digits: 1 });

/** Picks the cookies that may identify a visitor. A cookie that holds a part of `url` only remembers that address. */
export function sessionsAmong(cookies: string[], url: string): SessionCookie[] {
  return cookies.flatMap((cookie): SessionCookie[] => {
    const [, name = '', value = ''] = /^\s*([^=;]*?)\s*=\s*"?([^;"]*?)\s*(?:[;"]|$)/.exec(cookie) ?? [];
    const decoded = decodeLeniently(value);
    const isSession =
      SESSION_NAME.test(name) || (decoded.search(RANDOM) >= 0 && !decodeLeniently(url).includes(decoded));
    // The name goes into a label, where a number would be taken for one of the user's secrets.
    return isSession && looksSecret(value)
      ? [[name.replace(/\W/g, '').replace(/^(?=\d|$)/, '_'), value]]
      : [];
  });
}

export type SessionCookie = [name: string, value: string];
