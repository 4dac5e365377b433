import type { UnsafeLinkPolicy, UnsafeReason } from '../../../unsafe-links/policy.js';
import type { Field } from '../../../unsafe-links/urls.js';

export interface Call {
  method: string;
  headers: Record<string, string>;
  body: Buffer | null;
}

const JSON_MEMBER = /"([^"\\]{1,100})"\s*:\s*"([^"\\]{0,200})/g;
const FORM_PART = /\bname="([^"]{1,100})".*\r\n\r\n(.{0,200})/g;
const GRAPHQL_MUTATION = /(?:^|\\n|["=}])\s*mutation(?:[\s{(+]|%20|%7B|\\n)/;

function fieldsIn(body: string): Field[] {
  if (!/^\s*(?:[[{]|--)/.test(body)) return [...new URLSearchParams(body)];
  return Array.from(
    body.matchAll(body.startsWith('--') ? FORM_PART : JSON_MEMBER),
    ([, name = '', value = '']) => [name, value],
  );
}

/**
 * Returns the reason not to send a script's request to the site, if there is one. A POST is judged by all the data
 * that it carries, as a form would be.
 */
export function reasonToAvoidCall(
  url: string,
  { method, headers, body }: Call,
  policy: UnsafeLinkPolicy,
): UnsafeReason | undefined {
  if (method !== 'POST') return policy.reasonToAvoid(url);
  const text = body?.toString() ?? '';
  const tokens = Object.entries(headers).filter((header) =>
    policy.urls.reasonsOf('http://host/', { sent: [header] }).includes('token'),
  );
  const override = headers['x-http-method-override'];
  return policy.reasonToAvoid(url, {
    sent: [...fieldsIn(text), ...tokens],
    isMarked: GRAPHQL_MUTATION.test(text) || (override !== undefined && !/^get$/i.test(override)),
  });
}
