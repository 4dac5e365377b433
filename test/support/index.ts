import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { RequestHandler } from 'msw';
import { onTestFinished } from 'vitest';
import type { Report } from '../../src/index.js';
import { runInProcess } from './in-process.js';
import { serve, typeOf, type TestServer } from './servers.js';

export const CLI = resolve('dist/src/cli/main.js');
const TEMPORARY = tmpdir();
/** Node takes a fifth of a second to read further certificates, and no test needs the machine's. */
const NOT_INHERITED = /proxy|_COLOR$|^NODE_EXTRA_CA_CERTS$/i;

/** A temporary folder with these files, removed after the test. */
export function folder(files: Record<string, string | Uint8Array> = {}): string {
  const root = mkdtempSync(join(TEMPORARY, 'hreflint-test-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export async function server(...args: Parameters<typeof serve>): Promise<TestServer> {
  const started = await serve(...args);
  onTestFinished(started.close);
  return started;
}

export type Routes = Record<string, string | Buffer | RequestListener>;

/** Answers by exact path and query, or from the route `*`; anything else is 404. */
export function routed(routes: Routes): RequestListener {
  return (request, response) => {
    const route = routes[request.url!] ?? routes['*'];
    if (typeof route === 'function') return route(request, response);
    if (route === undefined) return void response.writeHead(404).end();
    const body =
      typeof route === 'string' ? route.replaceAll('ORIGIN', `http://${request.headers.host}`) : route;
    response
      .writeHead(200, { 'content-type': request.url! in routes ? typeOf(request.url!) : 'text/html' })
      .end(body);
  };
}

export function site(routes: Routes): Promise<TestServer> {
  return server(routed(routes));
}

/** msw does not intercept undici, so its handlers are served on a real port. */
export async function mockSite(...handlers: RequestHandler[]): Promise<TestServer> {
  const { getResponse } = await import('msw');
  return server(async (request, response) => {
    const headers = request.headers as Record<string, string>;
    const mocked = await getResponse(
      handlers,
      new Request(`http://${headers.host}${request.url}`, { method: request.method, headers }),
    );
    response.writeHead(mocked?.status ?? 404, [...(mocked?.headers ?? [])].flat());
    response.end(mocked && Buffer.from(await mocked.arrayBuffer()));
  });
}

export function answer(
  status: number,
  headers: Record<string, string> = {},
  body: string | Buffer = '',
): RequestListener {
  return (_request, response) =>
    void response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(Buffer.from(body));
}

export function redirect(location: string, status = 301): RequestListener {
  return answer(status, { location });
}

export function links(...urls: string[]): string {
  return urls.map((url) => `<a href="${url}">link</a>`).join('\n');
}

interface Invocation {
  cwd?: string;
  env?: Record<string, string>;
  input?: string | Buffer;
  /** A shell command to run first, such as `ulimit`. */
  shell?: string;
  /** The test is also about the process: how it crashes, or that it ends by itself. */
  isProcess?: boolean;
}

function environmentOf(cwd: string, env: Invocation['env']): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  return { ...Object.fromEntries(inherited), TMPDIR: cwd, ...env };
}

/** Starts the built command. `done` settles only when the process exits by itself. */
export function start(args: string[], { cwd = folder(), env = {}, input, shell }: Invocation = {}) {
  const [program, ...rest] = [
    ...(shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh'] : []),
    process.execPath,
    CLI,
    ...args,
  ];
  const child = spawn(program, rest, { cwd, env: environmentOf(cwd, env) });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string; cwd: string }>((settle) =>
    child.on('close', (code) => settle({ code, ...output, cwd })),
  );
  return { child, output, done };
}

/** Runs the built command to its end. */
export function hreflint(args: string[], invocation: Invocation = {}) {
  const { cwd = folder(), env = {}, input, shell, isProcess } = invocation;
  const isReadAtStart = Object.keys(env).some((name) => /^NODE_|_COLOR$/.test(name));
  return isProcess || isReadAtStart || (input ?? shell) !== undefined
    ? start(args, { ...invocation, cwd }).done
    : runInProcess(args, cwd, environmentOf(cwd, env));
}

/** Runs the command with the JSON report on stdout. */
export async function audited(args: string[], invocation?: Invocation) {
  const result = await hreflint([...args, '--format', 'json', '--no-report'], invocation);
  if (!result.stdout) throw new Error(result.stderr);
  return { ...result, report: JSON.parse(result.stdout) as Report };
}

export function pathOf(url: string): string {
  return url.replace(/^https?:\/\/[^/]+/, '');
}

export function outcomes({ pages }: Report): Record<string, string> {
  return Object.fromEntries(pages.map(({ url, outcome }) => [pathOf(url), outcome]));
}

export function pageAt({ pages }: Report, path: string) {
  return pages.find(({ url }) => pathOf(url) === path)!;
}

export function occurrences({ findings }: Pick<Report, 'findings'>, code: string) {
  return findings.filter((finding) => finding.code === code).flatMap((finding) => finding.occurrences);
}

export function urlsWith(report: Pick<Report, 'findings'>, code: string): string[] {
  return occurrences(report, code).map(({ url }) => url);
}

/** What the links of a page need so that their fragments lead somewhere. */
export function sections(...ids: string[]): string {
  return ids.map((id) => `<p id="${id}"></p>`).join('');
}

/** Links to sections of the same page, with those sections. */
export function linksWithin(...urls: string[]): string {
  return links(...urls) + sections(...urls.flatMap((url) => url.trim().split('#').slice(1)));
}
