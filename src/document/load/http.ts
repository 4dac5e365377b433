import type { Options } from '../../config/options.js';
import type { DocumentKind } from '../../lint/target.js';
import type { Reason } from '../../messages/reasons.js';
import { failed } from '../answer.js';
import { CHALLENGE_HEADERS } from '../block-signal.js';
import { expectsPage, expectsSitemap, type HttpTask } from '../task.js';
import type { Credentials } from './credentials.js';
import { answerToErrorStatus, failureOf, retryAfterMs } from './failure.js';
import { headerOf, type Head, type HttpClient, type Response } from './http-client.js';
import type { Loaded } from './loaded.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** Returns the `Location` of a redirect, or undefined for any other response. */
export function locationIn(head: Head): string | undefined {
  return REDIRECT_STATUSES.has(head.status) ? headerOf(head, 'location') : undefined;
}

function kindOfType(type: string): DocumentKind | undefined {
  if (/^\s*(?:text\/html|application\/xhtml\+xml)\b/i.test(type)) return 'html';
  return /^\s*text\/css\b/i.test(type) ? 'css' : undefined;
}

/** The type is looked at before the body, so a video behind a link is never downloaded. */
function kindToRead({ expect }: HttpTask, type: string): DocumentKind | undefined {
  if (expect === 'robots') return 'robots';
  if (expectsSitemap(expect)) return 'sitemap';
  const isPage = expectsPage(expect) || expect === 'probe';
  const kind = type === '' && isPage ? 'html' : kindOfType(type);
  return isPage || (expect === 'stylesheet' && kind === 'css') ? kind : undefined;
}

/** A browser saves an attachment as a file, whatever its type (RFC 6266, 4.2). */
function typeOf(head: Head): string {
  const type = headerOf(head, 'content-type') ?? '';
  const isAttachment = /^\s*attachment/i.test(headerOf(head, 'content-disposition') ?? '');
  return isAttachment && (type === '' || kindOfType(type) === 'html') ? 'a download' : type;
}

function kindToReadIn(head: Head, task: HttpTask): DocumentKind | undefined {
  return task.method === 'GET' && head.status < 300 ? kindToRead(task, typeOf(head)) : undefined;
}

function read(response: Response, task: HttpTask): Loaded {
  const { status, body: bytes } = response;
  const header = (name: string): string | undefined => headerOf(response, name);
  const all = (name: string): string[] | undefined => {
    const value = response.headers[name];
    return typeof value === 'string' ? [value] : value;
  };
  const setCookies = all('set-cookie');

  if (CHALLENGE_HEADERS.some(header))
    return { answer: { ...failed({ code: 'challenge' }), status }, setCookies };
  const location = locationIn(response);
  if (location !== undefined)
    return { answer: { outcome: 'redirected', status }, setCookies, headers: { location } };
  if (status >= 300)
    return {
      answer: answerToErrorStatus(status),
      setCookies,
      retryAfterMs: retryAfterMs(header('retry-after'), header('date')),
    };

  const type = typeOf(response);
  const kind = kindToReadIn(response, task);
  const headers = { link: all('link')?.join(', '), robots: all('x-robots-tag') };
  if (!kind) {
    const reason: Reason = {
      code: 'not_html',
      values: { type: type.split(';', 1)[0] || 'of an unknown type' },
    };
    const signal = /json|xml|text\/plain|^$/i.test(type) ? 'empty' : undefined;
    const answer = { outcome: 'present', status, kind: kindOfType(type), reason, signal } as const;
    // Image services send a canonical with each size of each image, which is nothing to act on.
    const isDownload = !answer.kind && task.expect !== 'asset' && !/^\s*image\//i.test(type);
    return { answer, setCookies, headers: isDownload ? headers : undefined };
  }
  return {
    answer: { outcome: 'checked', status, kind },
    setCookies,
    document: { kind, bytes, charset: /;\s*charset\s*=\s*["']?([^\s"';]+)/i.exec(type)?.[1] },
    headers: { ...headers, refresh: header('refresh') },
  };
}

/** Makes the single request of a task. A failed request is returned as an answer rather than thrown. */
export async function loadOverHttp(
  task: HttpTask,
  client: HttpClient,
  credentials: Credentials,
  options: Options,
): Promise<Loaded> {
  const { url, method, authorized, cookie } = task;
  const headers = authorized ? credentials.headersFor(url, cookie) : { ...(cookie && { cookie }) };
  try {
    const response = await client.send({ url, method, headers }, (head) => {
      const kind = kindToReadIn(head, task);
      if (!kind) return 0;
      return kind === 'robots' ? options.limits.robots_kib * 1024 : Infinity;
    });
    return read(response, task);
  } catch (error) {
    return { answer: failureOf(error, options) };
  }
}
