import { STATUS_CODES } from 'node:http';
import { codeOf, messageOf, Refusal } from '../errors.js';
import type { Options } from '../model/options.js';
import type { Loaded } from './loaded.js';

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was reset',
  UND_ERR_SOCKET: 'the server closed the connection',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the answer was cut short',
  ENOTFOUND: 'the host name does not exist',
  EAI_AGAIN: 'the host name could not be looked up',
  ERR_SSL_WRONG_VERSION_NUMBER: 'the server does not speak https',
};

/** Why a request brought no answer, in words for the report. */
export function failureOf(error: unknown, { timeout, limits }: Options): Loaded['answer'] {
  const code = codeOf(error);
  const failed = (cause: string, transient: boolean): Loaded['answer'] => ({
    outcome: 'failed',
    cause,
    transient,
  });
  if (error instanceof Refusal) return failed(error.message, false);
  if (code.endsWith('TIMEOUT')) return failed(`no complete answer within ${timeout} s (--timeout)`, true);
  if (code === 'UND_ERR_HEADERS_OVERFLOW')
    return failed(`its headers are larger than ${limits.header_kb} KB (limits.header_kb)`, false);
  if (/CERT|SELF_SIGNED|LEAF_SIGNATURE/.test(code)) {
    return failed(`its TLS certificate is not trusted (${code}); for a private CA pass --ca-file`, false);
  }
  return failed(NETWORK_CAUSES[code] ?? (messageOf(error).trim() || code), true);
}

export function answerToErrorStatus(status: number): Loaded['answer'] {
  if (status === 404 || status === 410) return { outcome: 'missing', status };
  const cause = `the server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return { outcome: 'failed', status, cause, transient: status >= 500 || status === 408 || status === 429 };
}

/** RFC 9110, 10.2.3: seconds, or a date, which is measured against the server's own clock. */
export function retryAfterMs(value: string | undefined, serverDate: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const wait = /^\d+(?:\.\d+)?$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - (Date.parse(serverDate ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
