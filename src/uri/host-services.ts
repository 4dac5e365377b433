// Hosts answer some paths themselves, so no file or page stands behind them.
import { decodeLeniently } from './percent.js';

const SERVICE = /^\/(?:cdn-cgi|_vercel|\.netlify)\//;

export function isServicePath(path: string): boolean {
  return SERVICE.test(path);
}

/** If a path and query ask an image service for another size of a file, this returns the URL of that file. */
export function imageInside(address: string): string | undefined {
  const [, query] = /^\/(?:_vercel\/image|\.netlify\/images)\/?\?(.*)/s.exec(address) ?? [];
  if (query !== undefined) return new URLSearchParams(query).get('url')?.replace(/^(?![a-z]+:|\/)/i, '/');
  const [, source] = /^\/cdn-cgi\/image\/[^/]+\/(.+)/s.exec(address) ?? [];
  if (source === undefined) return undefined;
  return /^https?(?::|%3A)/i.test(source) ? source.replace(/^https?%3A.*/is, decodeLeniently) : `/${source}`;
}
