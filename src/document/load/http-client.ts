import { readFileSync } from 'node:fs';
import type { LookupFunction } from 'node:net';
import { rootCertificates } from 'node:tls';
import { Agent, EnvHttpProxyAgent, Pool, type Dispatcher } from 'undici';
import type { Options } from '../../config/options.js';
import { TOOL } from '../../disk/package.js';
import { statOf } from '../../disk/paths.js';
import { UserError } from '../../errors.js';
import { originOf, pathAndQuery } from '../../uri/resolve.js';
import { decompress } from './compression.js';
import { maxBytes, tooLarge } from './loaded.js';
import { proxiesOfEnvironment } from './proxy.js';

export interface Head {
  status: number;
  headers: Record<string, string | string[] | undefined>;
}

export interface Response extends Head {
  /** The decompressed body. It is empty if the caller wanted none of it. */
  body: Buffer;
}

export interface Request {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: Buffer | null;
}

export function headerOf({ headers }: Head, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

function codingsOf({ headers }: Head): string[] {
  return (
    String(headers['content-encoding'] ?? '')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? []
  );
}

interface Received {
  head: Head;
  chunks: Buffer[];
  wanted: number;
}

const UNWANTED = new Error('The rest of the answer is not wanted.');

export function userAgentOf({ user_agent }: Options): string {
  return user_agent ?? `${TOOL.name}/${TOOL.version} (URL compliance crawler)`;
}

/**
 * Reads `NODE_EXTRA_CA_CERTS`, which Node ignores for a connection that names its own CA. An unreadable file needs no
 * warning here, because Node has already printed one.
 */
function extraCertificates(): string[] {
  const file = process.env['NODE_EXTRA_CA_CERTS'];
  return file && statOf(file)?.isFile() ? [readFileSync(file, 'utf8')] : [];
}

function dispatcherFor(
  options: Options,
  ca: string | undefined,
  lookup: LookupFunction | undefined,
): Dispatcher {
  const tls = {
    timeout: options.timeout * 1000,
    rejectUnauthorized: !options.insecure,
    ca: ca && [...rootCertificates, ...extraCertificates(), ca],
  };
  // The deadline in `#receive` replaces undici's timers, which only measure idleness.
  const limits = { maxHeaderSize: options.limits.header_kb * 1024, headersTimeout: 0, bodyTimeout: 0 };
  const settings = { ...limits, connect: { ...tls, lookup } };
  const proxies = proxiesOfEnvironment();
  if (!proxies) return new Agent(settings);
  // For plain HTTP, undici would open its connection to the proxy without these limits.
  const factory = (origin: string | URL, given: object): Dispatcher =>
    new Pool(origin, { ...given, ...limits });
  try {
    return new EnvHttpProxyAgent({
      ...settings,
      ...proxies,
      factory,
      requestTls: tls,
      proxyTls: tls,
      proxyTunnel: false,
    });
  } catch {
    throw new UserError('HTTP_PROXY or HTTPS_PROXY is not a URL. Write it as http://proxy.example:3128.');
  }
}

/** Sends single requests, each with its own deadline. It follows no redirect and keeps no cookie. */
export class HttpClient {
  readonly #options: Options;
  readonly #dispatcher: Dispatcher;
  readonly #headers: Record<string, string>;

  constructor(options: Options, ca?: string, lookup?: LookupFunction) {
    this.#options = options;
    this.#dispatcher = dispatcherFor(options, ca, lookup);
    this.#headers = {
      'user-agent': userAgentOf(options),
      accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
      'accept-encoding': 'gzip',
    };
  }

  /**
   * `bytesWanted` says, from the head, how much of the body to read: none, its start, or all (`Infinity`).
   * A whole body past the size limit is refused.
   */
  async send(request: Request, bytesWanted: (head: Head) => number): Promise<Response> {
    const { head, chunks, wanted } = await this.#receive(request, bytesWanted);
    let body = chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
    for (const coding of wanted > 0 ? codingsOf(head).reverse() : [])
      body = await decompress(body, coding, this.#options.limits);
    return {
      status: head.status,
      headers: head.headers,
      body: body.length > wanted ? body.subarray(0, wanted) : body,
    };
  }

  /** Uses undici's low-level `dispatch`, which avoids creating a stream for each body. */
  async #receive(
    { url, method, headers, body }: Request,
    bytesWanted: (head: Head) => number,
  ): Promise<Received> {
    const { limits, timeout } = this.#options;
    let timer: NodeJS.Timeout | undefined;
    let underWay: Dispatcher.DispatchController | undefined;
    let isOver = false;
    try {
      return await new Promise<Received>((resolve, reject) => {
        timer = setTimeout(
          () => reject(Object.assign(new Error('deadline'), { code: 'TIMEOUT' })),
          timeout * 1000,
        );
        let received: Received;
        let size = 0;
        this.#dispatcher.dispatch(
          {
            origin: originOf(url),
            path: pathAndQuery(url),
            method,
            headers: Object.assign({}, this.#headers, headers),
            body,
          },
          {
            onRequestStart(controller) {
              if (isOver) controller.abort(UNWANTED);
              else underWay = controller;
            },
            onResponseStart(_controller, status, headers) {
              if (status < 200) return;
              const head = { status, headers };
              received = { head, chunks: [], wanted: bytesWanted(head) };
              if (received.wanted === 0) resolve(received);
            },
            onResponseData(_controller, chunk) {
              const { head, chunks, wanted } = received;
              if (wanted === 0) return;
              chunks.push(chunk);
              size += chunk.length;
              if (size >= wanted && codingsOf(head).length === 0) resolve(received);
              else if (size > maxBytes(limits)) reject(tooLarge(limits));
            },
            onResponseEnd() {
              underWay = undefined;
              resolve(received);
            },
            onResponseError: (_controller, error) => reject(error),
          },
        );
      });
    } finally {
      clearTimeout(timer);
      isOver = true;
      // A short body has ended by now, so its connection stays open.
      underWay?.abort(UNWANTED);
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}
