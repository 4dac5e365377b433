import { lookup } from 'node:dns';
import { lookup as lookUp } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Refusal } from '../../messages/reasons.js';
import { isLoopback } from '../../uri/resolve.js';
import { proxiesOfEnvironment } from './proxy.js';

export function isPublicAddress(address: string): boolean {
  return ipaddr.process(address).range() === 'unicast';
}

/** These names mean something only inside a network: one without a dot, and the endings that are set aside for that. */
const LOCAL_NAME = /^[^.]+\.?$|\.(?:local|localdomain|internal|intranet|lan|home|corp|home\.arpa)\.?$/;

function isPrivateAsWritten(hostname: string): boolean | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  if (isLoopback(hostname)) return true;
  return ipaddr.isValid(bare) ? !isPublicAddress(bare) : undefined;
}

export async function isPrivateHost(hostname: string): Promise<boolean> {
  const resolvesPrivately = async (): Promise<boolean> =>
    (await lookUp(hostname, { all: true }).catch(() => [])).some(({ address }) => !isPublicAddress(address));
  return isPrivateAsWritten(hostname) ?? resolvesPrivately();
}

/**
 * Whether to refuse a host that a public site leads to. Behind a proxy no name is looked up, since the proxy does that and
 * the machine may have no outside DNS. A request that goes round the proxy is still guarded by `publicLookup`.
 */
export async function isOffLimits(hostname: string): Promise<boolean> {
  return proxiesOfEnvironment()
    ? (isPrivateAsWritten(hostname) ?? LOCAL_NAME.test(hostname))
    : isPrivateHost(hostname);
}

/** Refuses private addresses while connecting, since a name can resolve differently the second time. */
export const publicLookup: LookupFunction = (hostname, options, done) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(error ?? (addresses.every(isPublicAddress) ? null : new Refusal('private_address')), found, family);
  });
