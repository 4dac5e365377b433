const BARE_HOST = /^(?:www\.[^/]|(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?\/)/i;

/**
 * Puts `//` before a URL that starts with a host, because exports and plans write `example.com/a` for
 * `//example.com/a`.
 */
export function withSlashes(url: string): string {
  return BARE_HOST.test(url) ? `//${url}` : url;
}
