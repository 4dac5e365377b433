import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { load } from 'cheerio';
import Database from 'libsql';
import { CookieJar } from 'tough-cookie';

/** Where the two sites are unpacked. It is reused, since that takes a minute. */
export const HOME = process.env.HREFLINT_CMS ?? join(tmpdir(), 'hreflint-cms');
export const PASSWORD = 'Kaffee-Test-4711';

export interface Cms {
  name: string;
  origin: string;
  login: { url: string; fields: Record<string, string> };
  /** A page that only those who are logged in can read, and words on it. */
  secret: { path: string; words: RegExp };
  /** All that an editor would call the site's content. */
  content(): string;
}

export const WORDPRESS: Cms = {
  name: 'wordpress',
  origin: 'http://127.0.0.1:8201',
  login: { url: '/wp-login.php', fields: { log: 'admin', pwd: PASSWORD } },
  secret: { path: '/intern/', words: /logged-in/ },
  content() {
    const tables = 'posts, postmeta, comments, commentmeta, terms, term_relationships, users'.replace(
      /\w+/g,
      'wp_$&',
    );
    const query = `CHECKSUM TABLE ${tables}; SELECT option_value FROM wp_options WHERE option_name IN ('active_plugins', 'stylesheet')`;
    const socket = ['--no-defaults', '-S', join(HOME, 'run/db.sock'), '-u', 'root'];
    return execFileSync(join(HOME, 'root/usr/bin/mariadb'), [...socket, 'wp', '-e', query], {
      encoding: 'utf8',
      env: {
        LD_LIBRARY_PATH: ['usr/lib', 'lib']
          .map((lib) => join(HOME, 'root', lib, `${machine()}-linux-gnu`))
          .join(':'),
      },
    });
  },
};

export const WIKI: Cms = {
  name: 'wiki',
  origin: 'http://127.0.0.1:8202',
  login: { url: '/wiki/Special:UserLogin', fields: { wpName: 'Admin', wpPassword: PASSWORD } },
  secret: { path: '/wiki/Intern:Start', words: /"wgUserName":"Admin"/ },
  content() {
    const database = new Database(join(HOME, 'site/wiki-db/wiki.sqlite'));
    // The wiki may still be writing after it has answered a request.
    database.exec('PRAGMA busy_timeout = 10000');
    const queries = [
      'rev_id FROM revision',
      'page_title, page_latest FROM page',
      'log_id FROM logging',
      'wl_title FROM watchlist',
      'rc_patrolled FROM recentchanges',
    ];
    return JSON.stringify(queries.map((query) => database.prepare(`SELECT ${query}`).raw().all()));
  },
};

/** Each request so far, as `GET /path`. */
export function requestsTo({ name }: Cms): string[] {
  return readFileSync(join(HOME, `log/${name}.log`), 'utf8').match(/(?<=\] ")\w+ \S+/g) ?? [];
}

/** Logs in as a browser would, and gives the `Cookie` header. */
export async function cookiesOfAdmin({ origin, login }: Cms): Promise<string> {
  const jar = new CookieJar();
  const send = async (url: URL, body?: URLSearchParams) => {
    const headers = { cookie: jar.getCookieStringSync(url.href) };
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie())
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    return response.text();
  };
  const form = load(await send(new URL(login.url, origin)))('form:has([type=password])');
  const fields = { ...Object.fromEntries(new URLSearchParams(form.serialize())), ...login.fields };
  await send(new URL(form.attr('action')!, origin), new URLSearchParams(fields));
  // With the admin area's own cookie, so that nothing but hreflint keeps the crawl out of it.
  return jar.getCookieStringSync(`${origin}/wp-admin/`);
}
