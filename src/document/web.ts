import { hasCredentials } from '../config/credentials.js';
import type { Options } from '../config/options.js';
import { readTextFile } from '../config/text-file.js';
import { UserError } from '../errors.js';
import { Secrets } from '../secrets/secrets.js';
import { sessionsAmong } from '../secrets/session-cookies.js';
import { UnsafeLinkPolicy } from '../unsafe-links/policy.js';
import { Site } from '../uri/site.js';
import { failed } from './answer.js';
import { assertSelector } from './extract/html/cheerio.js';
import { isOffLimits, isPrivateHost, publicLookup } from './load/addresses.js';
import { Credentials } from './load/credentials.js';
import { HttpClient } from './load/http-client.js';
import { loadOverHttp } from './load/http.js';
import type { Loaded } from './load/loaded.js';
import type { Setup } from './setup.js';
import type { HttpTask } from './task.js';

/** The part of a pipeline that talks to a site. */
export interface Web {
  load: (task: HttpTask) => Promise<Loaded>;
  close(): Promise<void>;
}

export function readCertificates(file: string): string {
  const text = readTextFile(file, 'CA file');
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new UserError(`The CA file ${file} holds no PEM certificate. It needs a "BEGIN CERTIFICATE" block.`);
}

/** Reads what is needed to access the site: the user's credentials, and the CA certificates to trust. */
export async function readAccess(
  options: Options,
  origins: string[],
): Promise<{ credentials: Credentials; ca?: string }> {
  const { cookie_file, ca_file } = options;
  const jar = cookie_file
    ? (await import('./load/cookie-file.js')).seededJar(
        readTextFile(cookie_file, 'cookie file'),
        cookie_file,
        origins,
      )
    : undefined;
  return { credentials: new Credentials(options, jar), ca: ca_file && readCertificates(ca_file) };
}

/** The secrets that a crawl starts with. */
export async function readSecrets({ options, origins }: Setup): Promise<Secrets> {
  const { credentials } = await readAccess(options, origins);
  const { passwords } = credentials;
  return new Secrets({
    values: credentials.values(),
    passwords,
    origins,
    hidesSiteKeys: hasCredentials(options),
  });
}

export async function openWeb(setup: Setup): Promise<Web> {
  const { options, site, origins, plan } = setup;
  const secrets = await readSecrets(setup);
  const { credentials, ca } = await readAccess(options, origins);
  const client = new HttpClient(options, ca);
  const others = new HttpClient(options, ca, publicLookup);
  const ownSite = new Site(plan?.site ?? site);
  if (options.render && options.render_wait_for) assertSelector(options.render_wait_for, ['render_wait_for']);
  const renderer = options.render
    ? await (
        await import('./load/browser/renderer.js')
      ).Renderer.start(options, {
        site: ownSite,
        origins,
        credentials,
        holdsSecret: (url) => secrets.areIn(url),
        policy: new UnsafeLinkPolicy(options),
        own: client,
        others,
        maxRedirects: options.limits.redirects,
      })
    : undefined;

  /** A public site must not lead the crawl into the network that it runs in. */
  async function loadElsewhere(task: HttpTask): Promise<Loaded> {
    if (await isPrivateHost(new URL(origins[0] ?? '').hostname))
      return loadOverHttp(task, client, credentials, options);
    if (await isOffLimits(new URL(task.url).hostname)) return { answer: failed({ code: 'private_address' }) };
    return loadOverHttp(task, others, credentials, options);
  }

  return {
    async load(task) {
      if ((plan || task.expect === 'robots') && !ownSite.owns(new URL(task.url))) return loadElsewhere(task);
      const loaded = await loadOverHttp(task, client, credentials, options);
      const { document } = loaded;
      if (renderer && document?.kind === 'html') {
        secrets.addSessions(
          sessionsAmong([...task.cookie.split(';'), ...(loaded.setCookies ?? [])], task.url),
        );
        loaded.render = (encoding) => renderer.render(task, document, encoding);
      }
      return loaded;
    },
    async close() {
      await Promise.all([renderer?.close(), client.close(), others.close()]);
    },
  };
}
