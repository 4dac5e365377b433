const BARE_HOST = /^(?:www\.[^/]|(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?\/)/i;

/** Exports and plans write `example.com/a` for `//example.com/a`. */
export function withSlashes(url: string): string {
  return BARE_HOST.test(url) ? `//${url}` : url;
}
