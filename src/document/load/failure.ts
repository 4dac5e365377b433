import { STATUS_CODES } from 'node:http';
import type { Options } from '../../config/options.js';
import { codeOf, messageOf } from '../../errors.js';
import { Refusal, type Reason, type ReasonCode } from '../../messages/reasons.js';
import { failed, type Answer } from '../answer.js';

const NETWORK_REASONS: Record<string, ReasonCode> = {
  ECONNREFUSED: 'connection_refused',
  ECONNRESET: 'connection_reset',
  UND_ERR_SOCKET: 'connection_closed',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'answer_cut_short',
  ENOTFOUND: 'no_such_host',
  EAI_AGAIN: 'lookup_failed',
  ERR_SSL_WRONG_VERSION_NUMBER: 'no_https',
};

/**
 * Describes a malformed HTTP response. Such errors are recognised by name or message, because undici gives them no
 * code, or the code of a closed connection.
 */
function malformationIn(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === 'HTTPParserError') return /\((.+)\)$/.exec(error.message)?.[1] ?? error.message;
  return /^bad (?:response|upgrade)$/.test(error.message)
    ? 'a status 100 or 101, or an answer, that nothing asked for'
    : undefined;
}

/** Turns the error of a request that got no response into a failed answer with a reason. */
export function failureOf(error: unknown, { timeout, limits }: Options): Answer {
  const code = codeOf(error);
  if (error instanceof Refusal) return failed(error.reason);
  if (code.endsWith('TIMEOUT')) return failed({ code: 'timeout', values: { seconds: timeout } }, true);
  if (code === 'UND_ERR_HEADERS_OVERFLOW')
    return failed({ code: 'headers_too_large', values: { limit: limits.header_kb } });
  if (/CERT|SELF_SIGNED|LEAF_SIGNATURE/.test(code))
    return failed({ code: 'untrusted_certificate', values: { reason: code } });
  const reason = malformationIn(error);
  if (reason !== undefined) return failed({ code: 'malformed_answer', values: { reason } });
  const known = NETWORK_REASONS[code];
  return failed(
    known ? { code: known } : { code: 'other', values: { message: messageOf(error).trim() || code } },
    true,
  );
}

export function answerToErrorStatus(status: number): Answer {
  if (status === 404 || status === 410) return { outcome: 'missing', status };
  const reason: Reason = {
    code: 'error_status',
    values: { status: `${status} ${STATUS_CODES[status] ?? ''}`.trim() },
  };
  return { outcome: 'failed', status, reason, transient: status >= 500 || status === 408 || status === 429 };
}

/**
 * Parses `Retry-After` (RFC 9110, 10.2.3). It holds seconds or a date, and a date is measured against the server's
 * own clock.
 */
export function retryAfterMs(value: string | undefined, serverDate: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const wait = /^\d+(?:\.\d+)?$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - (Date.parse(serverDate ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
