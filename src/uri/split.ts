/** The components of RFC 3986, 3. An absent one is undefined; an empty one is ''. */
export interface Components {
  scheme?: string;
  userinfo?: string;
  host?: string;
  port?: string;
  path: string;
  query?: string;
  fragment?: string;
}

/** Components, and the index at which each starts or would start. */
export interface Parts extends Components {
  authorityStart: number;
  hostStart: number;
  pathStart: number;
  queryStart: number;
  fragmentStart: number;
}

// RFC 3986, Appendix B, except that a backslash ends the authority, as it does in a browser.
const REFERENCE = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/\\?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;

/** Splits any string, valid or not, and repairs nothing. */
export function split(url: string): Parts {
  const [, scheme, authority, path = '', query, fragment] = REFERENCE.exec(url) ?? [];
  const authorityStart = (scheme === undefined ? 0 : scheme.length + 1) + (authority === undefined ? 0 : 2);
  const pathStart = authorityStart + (authority?.length ?? 0);
  const queryStart = pathStart + path.length + 1;

  const at = authority?.lastIndexOf('@') ?? -1;
  const hostAndPort = authority?.slice(at + 1);
  const colon = hostAndPort?.indexOf(':', hostAndPort.lastIndexOf(']') + 1) ?? -1;
  return {
    scheme,
    userinfo: at < 0 ? undefined : authority?.slice(0, at),
    host: colon < 0 ? hostAndPort : hostAndPort?.slice(0, colon),
    port: colon < 0 ? undefined : hostAndPort?.slice(colon + 1),
    path,
    query,
    fragment,
    authorityStart,
    hostStart: authorityStart + at + 1,
    pathStart,
    queryStart,
    fragmentStart: queryStart + (query === undefined ? 0 : query.length + 1),
  };
}

/** RFC 3986, 5.3: the inverse of `split`. */
export function join({ scheme, userinfo, host, port, path, query, fragment }: Components): string {
  let url = scheme === undefined ? '' : `${scheme}:`;
  if (host !== undefined) {
    url += `//${userinfo === undefined ? '' : `${userinfo}@`}${host}${port === undefined ? '' : `:${port}`}`;
  }
  url += path;
  if (query !== undefined) url += `?${query}`;
  return fragment === undefined ? url : `${url}#${fragment}`;
}

/** Whether the URL is relative, or has the scheme http or https. */
export function isWebReference({ scheme }: Components): boolean {
  return scheme === undefined || /^https?$/i.test(scheme);
}

export function withoutFragment<Url extends string>(url: Url): Url {
  const hash = url.indexOf('#');
  return hash < 0 ? url : (url.slice(0, hash) as Url);
}

/** RFC 3986, 5.2.4, for a path that starts with a slash. */
export function removeDotSegments(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/').slice(1);
  for (const [index, segment] of segments.entries()) {
    if (segment === '..') kept.pop();
    if (segment !== '.' && segment !== '..') kept.push(segment);
    else if (index === segments.length - 1) kept.push('');
  }
  return `/${kept.join('/')}`;
}

/** Whether `port` is empty, or the one that the scheme implies (RFC 3986, 3.2.3). */
export function hasNeedlessPort({ scheme = '', port }: Components): boolean {
  return port === '' || /^(http:0*80|https:0*443)$/i.test(`${scheme}:${port}`);
}
