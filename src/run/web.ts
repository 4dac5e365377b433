import { readTextFile } from '../config/text-file.js';
import { Credentials } from '../load/credentials.js';
import { HttpClient } from '../load/http-client.js';
import { loadOverHttp } from '../load/http.js';
import type { Loaded } from '../load/loaded.js';
import { Redactor } from '../load/redactor.js';
import { UserError } from '../model/errors.js';
import type { Options } from '../model/options.js';
import type { HttpTask } from '../model/task.js';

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

export async function openWeb(options: Options, origins: string[]): Promise<Web> {
  const { cookie_file, ca_file } = options;
  const jar = cookie_file
    ? (await import('../load/cookie-file.js')).seededJar(
        readTextFile(cookie_file, 'cookie file'),
        cookie_file,
        origins,
      )
    : undefined;
  const credentials = new Credentials(options, jar);
  const client = new HttpClient(options, ca_file && readCertificates(ca_file));
  return {
    load: (task) => loadOverHttp(task, client, credentials, options),
    redactor: new Redactor(credentials.values(), origins),
    close: () => client.close(),
  };
}
