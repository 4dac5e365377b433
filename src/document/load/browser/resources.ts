import type { Request } from 'playwright-core';
import type { UnsafeLinkPolicy } from '../../../unsafe-links/policy.js';
import { isHttp, originOf, parseAsBrowser, requestUrl } from '../../../uri/resolve.js';
import type { Site } from '../../../uri/site.js';
import type { HttpTask, Withheld } from '../../task.js';
import { isOffLimits } from '../addresses.js';
import type { Credentials } from '../credentials.js';
import type { HttpClient } from '../http-client.js';
import { locationIn } from '../http.js';
import { reasonToAvoidCall, type Call } from './calls.js';

export interface Resource {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** Where its redirects led, if it had any. */
  movedTo?: string;
}

export interface Network {
  site: Site;
  /** The origins to which credentials are sent. */
  origins: string[];
  credentials: Credentials;
  holdsSecret: (url: string) => boolean;
  policy: UnsafeLinkPolicy;
  own: HttpClient;
  /** The client for external URLs. It connects to public addresses only. */
  others: HttpClient;
  maxRedirects: number;
}

const CALLS = new Set(['xhr', 'fetch']);
const LOADED_TYPES = new Set(['script', 'stylesheet', ...CALLS]);
// Scripts often load data by POST. No page needs any other method to show its links.
const METHODS = new Set(['GET', 'HEAD', 'POST']);
const NOT_FORWARDED =
  /^(?:host|connection|cookie|user-agent|accept-encoding|content-length|content-encoding|transfer-encoding)$/;

function forwarded(headers: Record<string, string | string[] | undefined>): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !NOT_FORWARDED.test(name));
  return Object.fromEntries(
    kept.map(([name, value = '']) => [name, [value].flat().join(name === 'set-cookie' ? '\n' : ', ')]),
  );
}

/** Fetch Standard, "HTTP-redirect fetch". The headers that a script set were meant for the first origin only. */
function redirected({ method, headers, body }: Call, status: number, isSameOrigin: boolean): Call {
  const keepsMethod = method !== 'POST' || status === 307 || status === 308;
  const kept = Object.entries(headers).filter(([name]) =>
    name === 'content-type' ? keepsMethod : isSameOrigin || name === 'origin',
  );
  return {
    method: keepsMethod ? method : 'GET',
    headers: Object.fromEntries(kept),
    body: keepsMethod ? body : null,
  };
}

/**
 * Fetches a script, a stylesheet or data for a page. Each hop of a redirect is checked again. Returns undefined if
 * the request is not allowed.
 */
export async function fetchResource(
  request: Request,
  page: HttpTask,
  network: Network,
): Promise<Resource | Withheld | undefined> {
  if (!LOADED_TYPES.has(request.resourceType()) || !METHODS.has(request.method())) return undefined;
  let url = parseAsBrowser(request.url());
  let asked: Call = {
    method: request.method(),
    headers: forwarded(request.headers()),
    body: request.postDataBuffer(),
  };
  for (let hops = 0; url && isHttp(url) && hops <= network.maxRedirects; hops++) {
    const ownUrl = network.site.target(url);
    if (!ownUrl && (network.holdsSecret(requestUrl(url)) || (await isOffLimits(url.hostname))))
      return undefined;
    const unsafeReason =
      ownUrl && CALLS.has(request.resourceType()) && reasonToAvoidCall(ownUrl, asked, network.policy);
    if (unsafeReason) return { url: ownUrl, unsafeReason };
    const target = ownUrl ?? requestUrl(url);
    const isPageOrigin = originOf(target) === originOf(page.url);
    const stored = await request.frame().page().context().cookies(target);
    const cookie = [
      ...(isPageOrigin && page.cookie ? [page.cookie] : []),
      ...stored.map(({ name, value }) => `${name}=${value}`),
    ].join('; ');
    const isAuthorized = network.origins.includes(originOf(target)) || (isPageOrigin && page.authorized);
    // The page's own address, which the browser sends as the referrer, may hold a secret too.
    const own = Object.entries(asked.headers).filter(([, value]) => ownUrl ?? !network.holdsSecret(value));
    const headers = {
      ...Object.fromEntries(own),
      ...(isAuthorized ? network.credentials.headersFor(target, cookie) : cookie && { cookie }),
    };

    const client = ownUrl ? network.own : network.others;
    const response = await client.send({ ...asked, url: target, headers }, (head) =>
      locationIn(head) === undefined ? Infinity : 0,
    );
    const location = locationIn(response);
    if (location === undefined)
      return { ...response, headers: forwarded(response.headers), movedTo: hops > 0 ? url.href : undefined };
    url = parseAsBrowser(location, target);
    asked = redirected(asked, response.status, url?.origin === originOf(target));
  }
  return undefined;
}
