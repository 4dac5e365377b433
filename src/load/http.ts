import type { Options } from '../model/options.js';
import type { DocumentKind, Expectation, HttpTask } from '../model/task.js';
import type { Credentials } from './credentials.js';
import { answerToErrorStatus, failureOf, retryAfterMs } from './failure.js';
import { headerOf, type HttpClient, type Response } from './http-client.js';
import type { Loaded } from './loaded.js';

export const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

function kindOfType(type: string): DocumentKind | undefined {
  if (/^\s*(?:text\/html|application\/xhtml\+xml)\b/i.test(type)) return 'html';
  return /^\s*text\/css\b/i.test(type) ? 'css' : undefined;
}

/** The type is looked at before the body, so a video behind a link is never downloaded. */
function kindToRead(expect: Expectation, type: string): DocumentKind | undefined {
  if (expect === 'robots') return 'robots';
  if (expect === 'sitemap' || expect === 'guessed-sitemap') return 'sitemap';
  const kind = type === '' && expect === 'page' ? 'html' : kindOfType(type);
  return expect === 'page' || (expect === 'stylesheet' && kind === 'css') ? kind : undefined;
}

async function read(
  response: Response,
  task: HttpTask,
  client: HttpClient,
  { limits }: Options,
): Promise<Loaded> {
  const status = response.statusCode;
  const header = (name: string): string | undefined => headerOf(response, name);
  const { 'set-cookie': cookies, link } = response.headers;
  const setCookies = typeof cookies === 'string' ? [cookies] : cookies;

  const location = header('location');
  if (REDIRECT_STATUSES.has(status) && location !== undefined) {
    return { answer: { outcome: 'redirected', status, setCookies }, headers: { location } };
  }
  if (status >= 300) {
    return {
      answer: {
        ...answerToErrorStatus(status),
        setCookies,
        retryAfterMs: retryAfterMs(header('retry-after'), header('date')),
      },
    };
  }

  const type = header('content-type') ?? '';
  const kind = task.method === 'GET' ? kindToRead(task.expect, type) : undefined;
  if (!kind) {
    const cause = `it is not an HTML page but ${type.split(';', 1)[0] || 'of an unknown type'}`;
    return { answer: { outcome: 'present', status, kind: kindOfType(type), cause, setCookies } };
  }
  const bytes = await client.bodyOf(response, kind === 'robots' ? limits.robots_kib * 1024 : undefined);
  return {
    answer: { outcome: 'checked', status, kind, setCookies },
    document: { kind, bytes, charset: /;\s*charset\s*=\s*["']?([^\s"';]+)/i.exec(type)?.[1] },
    headers: { link: Array.isArray(link) ? link.join(', ') : link, refresh: header('refresh') },
  };
}

/** One task, one request. Every failure comes back as an answer. */
export async function loadOverHttp(
  task: HttpTask,
  client: HttpClient,
  credentials: Credentials,
  options: Options,
): Promise<Loaded> {
  const { url, method, authorized, cookie } = task;
  const headers = authorized ? credentials.headersFor(url, cookie) : { ...(cookie && { cookie }) };
  try {
    return await client.exchange({ url, method, headers }, (response) =>
      read(response, task, client, options),
    );
  } catch (error) {
    return { answer: failureOf(error, options) };
  }
}
