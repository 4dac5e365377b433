import { readTextFile } from '../config/text-file.js';
import type { Renderer } from '../load/browser/renderer.js';
import { Credentials } from '../load/credentials.js';
import { HttpClient } from '../load/http-client.js';
import { loadOverHttp } from '../load/http.js';
import type { Loaded } from '../load/loaded.js';
import { Redactor } from '../load/redactor.js';
import { UserError } from '../model/errors.js';
import type { HttpTask } from '../model/task.js';
import { Site } from '../uri/site.js';
import type { Setup } from './pipeline.js';

/** The part of a pipeline that talks to a site, and the only part that holds the secrets. */
export interface Web {
  load: (task: HttpTask) => Promise<Loaded>;
  redactor: Redactor;
  close(): Promise<void>;
}

function readCertificates(file: string): string {
  const text = readTextFile(file, 'CA file');
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new UserError(`The CA file ${file} holds no PEM certificate. It needs a "BEGIN CERTIFICATE" block.`);
}

export async function openWeb({ options, site, origins }: Setup): Promise<Web> {
  const { cookie_file, ca_file } = options;
  const jar = cookie_file
    ? (await import('../load/cookie-file.js')).seededJar(
        readTextFile(cookie_file, 'cookie file'),
        cookie_file,
        origins,
      )
    : undefined;
  const credentials = new Credentials(options, jar);
  const ca = ca_file && readCertificates(ca_file);
  const client = new HttpClient(options, ca);
  let renderer: Renderer | undefined;
  if (options.render) {
    const [{ Renderer }, { publicLookup }] = await Promise.all([
      import('../load/browser/renderer.js'),
      import('../load/browser/addresses.js'),
    ]);
    const others = new HttpClient(options, ca, publicLookup);
    renderer = await Renderer.start(options, {
      site: new Site(site),
      origins,
      credentials,
      own: client,
      others,
      maxRedirects: options.limits.redirects,
    });
  }
  return {
    async load(task) {
      const loaded = await loadOverHttp(task, client, credentials, options);
      const { document } = loaded;
      if (renderer && document?.kind === 'html')
        loaded.render = (encoding) => renderer.render(task, document, encoding);
      return loaded;
    },
    redactor: new Redactor(credentials.values(), origins),
    async close() {
      await Promise.all([renderer?.close(), client.close()]);
    },
  };
}
