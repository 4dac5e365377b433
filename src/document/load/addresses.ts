import { lookup } from 'node:dns';
import { lookup as lookUp } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Refusal } from '../../messages/reasons.js';
import { isLoopback } from '../../uri/resolve.js';

export function isPublicAddress(address: string): boolean {
  return ipaddr.process(address).range() === 'unicast';
}

/** This check runs before a request. It is the only check that an IP literal or a proxied request gets. */
export async function isPrivateHost(hostname: string): Promise<boolean> {
  const bare = hostname.replace(/^\[|\]$/g, '');
  if (isLoopback(hostname)) return true;
  if (ipaddr.isValid(bare)) return !isPublicAddress(bare);
  // Behind a proxy, public names may not resolve here at all.
  return (await lookUp(bare, { all: true }).catch(() => [])).some(({ address }) => !isPublicAddress(address));
}

/** Refuses private addresses while connecting, since a name can resolve differently the second time. */
export const publicLookup: LookupFunction = (hostname, options, done) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
    done(error ?? (addresses.every(isPublicAddress) ? null : new Refusal('private_address')), found, family);
  });
