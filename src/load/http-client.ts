import { EventEmitter } from 'node:events';
import type { LookupFunction } from 'node:net';
import { rootCertificates } from 'node:tls';
import { Agent, EnvHttpProxyAgent, type Dispatcher } from 'undici';
import { UserError } from '../model/errors.js';
import type { Options } from '../model/options.js';
import { TOOL } from '../model/tool.js';
import { originOf, pathAndQuery } from '../uri/resolve.js';
import { decompress, maxBytes, tooLarge } from './loaded.js';

export type Response = Dispatcher.ResponseData;

export interface Request {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: Buffer | null;
}

export function headerOf({ headers }: Response, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

export function userAgentOf({ user_agent }: Options): string {
  return user_agent ?? `${TOOL.name}/${TOOL.version} (URL compliance crawler)`;
}

function dispatcherFor(
  options: Options,
  ca: string | undefined,
  lookup: LookupFunction | undefined,
): Dispatcher {
  const tls = {
    timeout: options.timeout * 1000,
    rejectUnauthorized: !options.insecure,
    ca: ca && [...rootCertificates, ca],
  };
  // The deadline in `exchange` replaces undici's timers, which only measure idleness.
  const settings = {
    connect: tls,
    maxHeaderSize: options.limits.header_kb * 1024,
    headersTimeout: 0,
    bodyTimeout: 0,
  };
  if (!Object.entries(process.env).some(([name, value]) => /^https?_proxy$/i.test(name) && value))
    return new Agent({ ...settings, connect: { ...tls, lookup } });
  try {
    return new EnvHttpProxyAgent({ ...settings, requestTls: tls, proxyTls: tls, proxyTunnel: false });
  } catch {
    throw new UserError('HTTP_PROXY or HTTPS_PROXY is not a URL. Write it as http://proxy.example:3128.');
  }
}

/** Single requests with one deadline each. It follows no redirect and keeps no cookie. */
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

  /** Sends `request` and lets `read` take what it wants. Whatever is left of the body is released. */
  async exchange<Result>(
    { url, method, headers, body }: Request,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    // undici takes an emitter as a signal, which costs far less than an AbortController.
    const signal = new EventEmitter();
    let timer: NodeJS.Timeout | undefined;
    // Raced, because an abort alone does not end the wait for a connection.
    const deadline = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => {
        reject(Object.assign(new Error('deadline'), { code: 'TIMEOUT' }));
        Object.assign(signal, { aborted: true }).emit('abort');
      }, this.#options.timeout * 1000);
    });
    const converse = async (): Promise<Result> => {
      const response = await this.#dispatcher.request({
        origin: originOf(url),
        path: pathAndQuery(url),
        method,
        headers: { ...this.#headers, ...headers },
        body,
        signal,
      });
      try {
        return await read(response);
      } finally {
        if (!response.body.readableEnded && !response.body.destroyed)
          response.body.on('error', () => {}).destroy();
      }
    };
    try {
      return await Promise.race([converse(), deadline]);
    } finally {
      clearTimeout(timer);
    }
  }

  /** The decompressed body. Past the size limit it is refused, unless `keepFirst` asks for its start only. */
  async bodyOf(response: Response, keepFirst?: number): Promise<Buffer> {
    const { limits } = this.#options;
    const codings = String(response.headers['content-encoding'] ?? '')
      .toLowerCase()
      .split(/\s*,\s*/)
      .filter(Boolean);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (keepFirst !== undefined && codings.length === 0 && size >= keepFirst) break;
      if (size > maxBytes(limits)) throw tooLarge(limits);
    }
    let bytes: Buffer = chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks, size);
    for (const coding of codings.reverse()) bytes = await decompress(bytes, coding, limits);
    return bytes.subarray(0, keepFirst);
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}
