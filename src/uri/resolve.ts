/** What a browser would request. The brand keeps it apart from a URL as written and from a comparison key. */
export type ResolvedUrl = string & { readonly form: 'resolved' };

/** Parses a URL by the URL Standard. That parser repairs or accepts many mistakes, so do not use it to validate or fix. */
export function parseAsBrowser(written: string, base?: string): URL | undefined {
  return URL.parse(written, base) ?? undefined;
}

export function isHttp(url: URL): boolean {
  return url.protocol === 'https:' || url.protocol === 'http:';
}

/** Returns the URL that is sent to the server, which has no fragment and no credentials. */
export function requestUrl(url: URL): ResolvedUrl {
  const href = url.username || url.password ? url.origin + url.pathname + url.search : url.href;
  const hash = href.indexOf('#');
  return (hash < 0 ? href : href.slice(0, hash)) as ResolvedUrl;
}

/** Returns the path and query of an http(s) URL that a browser has resolved. An empty query keeps its `?`. */
export function pathAndQuery(resolved: string): string {
  return resolved.slice(resolved.indexOf('/', 'https://'.length));
}

export function pathOf(resolved: string): string {
  return pathAndQuery(resolved).split('?', 1)[0] ?? '';
}

export function originOf(resolved: string): string {
  return resolved.slice(0, resolved.indexOf('/', 'https://'.length));
}

/** Returns the folder of a URL, such as `https://example.com/a/` for `https://example.com/a/b?c`. */
export function folderOf(resolved: string): string {
  const query = resolved.indexOf('?');
  return resolved.slice(0, resolved.lastIndexOf('/', query < 0 ? Infinity : query) + 1);
}

export function isLoopback(hostname: string): boolean {
  return /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** Returns a page's URL as a visitor sees it. A server shows the index file of a built site at the address of its folder. */
export function pageAddressOf({ url, file }: { url: string; file?: string }): string {
  return file === undefined ? url : url.replace(/(?<=\/)index\.html?$/, '');
}

/** Removes the `./` and `../` at the start of a relative link. */
export function withoutSteps(link: string): string {
  return link.replace(/^(?:\.\.?\/)+/, '');
}
