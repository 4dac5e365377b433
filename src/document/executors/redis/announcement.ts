import { createHash, scryptSync } from 'node:crypto';
import { ruleSetDigest } from '../../../config/load-rules.js';
import type { Options } from '../../../config/options.js';
import { readTextFile } from '../../../config/text-file.js';
import { TOOL } from '../../../disk/package.js';
import type { Setup } from '../../setup.js';

export const PREFIX = 'hreflint';
/** The set of the ids of running crawls. */
export const CRAWLS = `${PREFIX}:crawls`;
export const HEARTBEAT_MS = 500;
/** How long a crawl or a worker counts as alive after its last heartbeat. */
export const ALIVE_SECONDS = 10;

export function keysOf(id: string): Record<'announcement' | 'worker' | 'refusal', string> {
  return {
    announcement: `${PREFIX}:offer:${id}`,
    worker: `${PREFIX}:worker:${id}`,
    refusal: `${PREFIX}:refusal:${id}`,
  };
}

/** What a coordinator tells workers of its crawl. It holds no secret. */
export interface Announcement extends Setup {
  version: string;
  rules: string;
  /** A hash that proves which secrets the crawl uses, and for which origins. It is undefined if the crawl uses none. */
  secrets?: string;
}

const NO_SECRETS = { basic_auth: undefined, headers: {}, cookie_file: undefined };

/**
 * Returns the key that encrypts a crawl's messages, or undefined if the crawl has no secrets. The key is slow to
 * derive, so that the data in Redis does not help to guess a password. It is salted with the origins, so that it fits
 * no other site.
 */
export function messageKeyOf(
  { basic_auth, headers, cookie_file }: Options,
  origins: string[],
): Buffer | undefined {
  if (!basic_auth && !cookie_file && Object.keys(headers).length === 0) return undefined;
  const secrets = JSON.stringify([
    basic_auth,
    Object.entries(headers),
    cookie_file && readTextFile(cookie_file, 'cookie file'),
  ]);
  return scryptSync(secrets, origins.join(' '), 32);
}

function proofOf(options: Options, origins: string[]): string | undefined {
  const key = messageKeyOf(options, origins);
  return key && createHash('sha256').update(key).digest('hex');
}

export function announcementOf({ options, site, origins, plan }: Setup): Announcement {
  return {
    version: TOOL.version,
    rules: ruleSetDigest(options),
    secrets: proofOf(options, origins),
    site,
    origins,
    plan,
    // The coordinator logs in. A worker needs to know only that it does.
    options: {
      ...options,
      ...NO_SECRETS,
      login: options.login && { url: '/', fields: {} },
      redis: undefined,
    },
  };
}

/**
 * Returns the setup with which a worker serves a crawl. The secrets, files and browser are the worker's own, and the
 * other options are the crawl's.
 */
export function accept(announcement: Announcement, own: Options): Setup {
  if (announcement.version !== TOOL.version)
    throw new Error(`it runs hreflint ${TOOL.version}, and the crawl ${announcement.version}`);
  if (announcement.rules !== ruleSetDigest(own))
    throw new Error("its rule set differs from the crawl's; give both the same config and plugins");
  if (announcement.secrets && announcement.secrets !== proofOf(own, announcement.origins))
    throw new Error(
      "its basic_auth, headers or cookie file differ from the crawl's; set the same in its environment",
    );
  const { basic_auth, headers, cookie_file, plugins, ca_file, browser_path } = own;
  const secrets = announcement.secrets ? { basic_auth, headers, cookie_file } : NO_SECRETS;
  return {
    site: announcement.site,
    origins: announcement.origins,
    plan: announcement.plan,
    options: {
      ...announcement.options,
      ...secrets,
      // The worker keeps its own login fields, so that it can stop a rendered page from sending them to an external
      // host.
      login: announcement.options.login && (own.login ?? announcement.options.login),
      plugins,
      ca_file,
      browser_path,
      insecure: announcement.options.insecure || own.insecure,
    },
  };
}
