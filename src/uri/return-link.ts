import { decodeLeniently } from './percent.js';
import { pathAndQuery, pathOf } from './resolve.js';

export const LOGIN_ADDRESS =
  /(?:log|sign)[ _-]?(?:in|on)(?![a-z])|anmeld|connexion|\b(?:sso|o?auth2?|authorize)\b/i;

function plain(text: string): string {
  return decodeLeniently(text)
    .replace(/^https?:\/\/[^/]+/, '')
    .replaceAll('_', ' ');
}

function valuesIn(url: string): string[] {
  return [...new URLSearchParams(url.slice(url.indexOf('?') + 1 || url.length)).values()].map(plain);
}

/** Whether a parameter of `url` names `page`, as a login's `?next=` does. A wiki names it by its title. */
export function returnsTo(url: string, page: string): boolean {
  const [whole, path] = [plain(pathAndQuery(page)), plain(pathOf(page))];
  const titles = valuesIn(page);
  return (
    url !== page &&
    valuesIn(url).some(
      (value) =>
        value === whole ||
        value === path ||
        (value.length > 2 && (path.endsWith(`/${value}`) || titles.includes(value))),
    )
  );
}

/** Whether one of a page's links leads to a login, and from there back to the page. */
export function offersLogin(page: string, links: string[], isLogin: (url: string) => boolean): boolean {
  return links.some((link) => returnsTo(link, page) && isLogin(link));
}
