import type { RequestListener } from 'node:http';
import { prose } from './prose.js';

const FAN_OUT = 10;

/** A generated site of `size` pages, each linking to its children and to a footer of `badLinks` invalid URLs. Links name one of a page's `ids`. */
export function treeSite(size: number, badLinks = 1, ids = 1, hasCanonicals = false): RequestListener {
  const footer = Array.from(
    { length: badLinks },
    (_, index) => `<a href="https://partner.example/offer ${index}">Offer ${index}</a>`,
  ).join('\n');
  const sections = Array.from({ length: ids }, (_, index) => `<h2 id="section-${index}">Section</h2>`).join(
    '',
  );
  return (request, response) => {
    const page = request.url === '/' ? 0 : Number(/^\/p\/(\d+)$/.exec(request.url!)?.[1] ?? size);
    if (page >= size) return void response.writeHead(404).end();
    const children = Array.from({ length: FAN_OUT }, (_, index) => page * FAN_OUT + index + 1).filter(
      (child) => child < size,
    );
    const main = children
      .map((child) => `<a href="/p/${child}#section-${child % ids}">Page ${child}</a>`)
      .join('\n');
    const canonical = hasCanonicals
      ? `<link rel="canonical" href="http://${request.headers.host}${request.url}">`
      : '';
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(
      `<!doctype html><title>Page ${page}</title>${canonical}<nav><a href="/">Home</a></nav>\n<main>${prose(page)}${sections}${main}</main>\n<footer>${footer}</footer>`,
    );
  };
}
