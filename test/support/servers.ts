import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, resolve } from 'node:path';

export interface TestServer {
  origin: string;
  port: number;
  requests: { method: string; url: string; headers: IncomingHttpHeaders; at: number }[];
  /** Without the probe of an address that cannot exist, which every crawl makes. */
  paths(): string[];
  close(): Promise<void>;
}

export async function serve(
  listener: RequestListener,
  server: Server = createServer(),
  scheme = 'http',
): Promise<TestServer> {
  const requests: TestServer['requests'] = [];
  server.on('request', (request, response) => {
    requests.push({
      method: request.method!,
      url: request.url!,
      headers: request.headers,
      at: performance.now(),
    });
    listener(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    origin: `${scheme}://127.0.0.1:${port}`,
    port,
    requests,
    paths: () => requests.map(({ url }) => url).filter((url) => !url.includes('hreflint0probe')),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const TYPES: Record<string, string> = {
  '': 'text/html',
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.xml': 'application/xml',
  '.txt': 'text/plain',
  '.svg': 'image/svg+xml',
};

export function typeOf(path: string): string {
  return TYPES[extname(path.split('?')[0])] ?? 'application/octet-stream';
}

/** A static file server. `ORIGIN` in a file stands for the server's own origin. */
export function serveFolder(folder: string): Promise<TestServer> {
  const root = resolve(folder);
  return serve((request, response) => {
    try {
      const { pathname } = new URL(request.url!, 'http://localhost');
      let file = join(root, decodeURIComponent(pathname).replace(/;.*|\.\./g, ''));
      if (statSync(file).isDirectory()) {
        if (!pathname.endsWith('/')) return void response.writeHead(301, { location: `${pathname}/` }).end();
        file = join(file, 'index.html');
      }
      const body = readFileSync(file, 'utf8').replaceAll('ORIGIN', `http://${request.headers.host}`);
      response.writeHead(200, { 'content-type': typeOf(file) }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
}

export async function freePort(): Promise<number> {
  const probe = await serve(() => {});
  await probe.close();
  return probe.port;
}
