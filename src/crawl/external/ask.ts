import type { Options } from '../../config/options.js';
import { failed, type Answer } from '../../document/answer.js';
import { CHALLENGE_HEADERS, CHALLENGE_MARKERS } from '../../document/block-signal.js';
import { headerLinks } from '../../document/extract/headers.js';
import { answerToErrorStatus, failureOf, retryAfterMs } from '../../document/load/failure.js';
import { headerOf, type Head, type HttpClient, type Response } from '../../document/load/http-client.js';
import { locationIn } from '../../document/load/http.js';
import type { PageResult } from '../../document/task.js';
import { codeOf } from '../../errors.js';
import type { ReasonCode } from '../../messages/reasons.js';
import { isHttp, parseAsBrowser, requestUrl } from '../../uri/resolve.js';

/** A challenge is a short page, so reading this many bytes is enough to recognise one. */
const BYTES_READ = 16 * 1024;
const LINKS_OF_A_CHALLENGE = 2;

const CERTIFICATE_REASONS: Record<string, ReasonCode> = {
  CERT_HAS_EXPIRED: 'expired_certificate',
  ERR_TLS_CERT_ALTNAME_INVALID: 'foreign_certificate',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'incomplete_chain',
};

export type ExternalReply = Pick<PageResult, 'answer' | 'retryAfterMs'>;

function isPage(head: Head): boolean {
  return head.status < 300 && /html/i.test(headerOf(head, 'content-type') ?? '');
}

function isChallenge(response: Response, { challenge_markers }: Options): boolean {
  const html = response.body.toString('latin1');
  return (
    CHALLENGE_HEADERS.some((name) => headerOf(response, name)) ||
    (response.status === 202 && isPage(response)) ||
    (html.length < BYTES_READ &&
      (html.match(/<a\s/gi)?.length ?? 0) <= LINKS_OF_A_CHALLENGE &&
      [...CHALLENGE_MARKERS, ...challenge_markers].some((marker) => html.includes(marker)))
  );
}

function redirectTo(location: string, from: string, status: number): Answer {
  const url = parseAsBrowser(headerLinks({ location })[0]?.written.text ?? '', from);
  // A redirect may open an app, or a mail program.
  if (!url || !isHttp(url)) return { ...answerToErrorStatus(status), transient: false };
  return {
    outcome: 'redirected',
    status,
    location: requestUrl(url),
    fragment: url.hash.slice(1) || undefined,
  };
}

/** Sends one anonymous GET. HEAD would save nothing, because too many servers refuse it or answer it differently. */
export async function ask(client: HttpClient, url: string, options: Options): Promise<ExternalReply> {
  try {
    const request = { url, method: 'GET', headers: { 'accept-encoding': 'identity' } };
    const response = await client.send(request, (head) => (isPage(head) ? BYTES_READ : 0));
    const { status } = response;
    if (isChallenge(response, options)) return { answer: { ...failed({ code: 'challenge' }), status } };
    const location = locationIn(response);
    if (location !== undefined) return { answer: redirectTo(location, url, status) };
    return {
      answer: status < 300 ? { outcome: 'present', status } : answerToErrorStatus(status),
      retryAfterMs: retryAfterMs(headerOf(response, 'retry-after'), headerOf(response, 'date')),
    };
  } catch (error) {
    const code = CERTIFICATE_REASONS[codeOf(error)];
    return { answer: code ? failed({ code }) : failureOf(error, options) };
  }
}
