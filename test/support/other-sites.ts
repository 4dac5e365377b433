import { audited, folder, links, routed, server, type Routes } from './index.js';

/** Checks a folder with `--external`, while a proxy plays every other site. Its routes are whole URLs. */
export async function checkedWith(
  urls: string[] | Record<string, string>,
  routes: Routes,
  args: string[] = [],
  cwd?: string,
) {
  const proxy = await server(routed(routes));
  cwd ??= folder(Array.isArray(urls) ? { 'site/index.html': links(...urls) } : urls);
  const result = await audited(['check', 'site', '--external', ...args], {
    cwd,
    env: { HTTP_PROXY: proxy.origin },
  });
  return { ...result, proxy, causes: causesIn(result.report) };
}

export function causesIn({ unverified }) {
  return Object.fromEntries(unverified.map(({ url, cause_code }) => [url, cause_code]));
}
