import { text } from 'node:stream/consumers';
import { answer, folder, links, redirect, server } from '../support/index.js';

export const PASSWORD = 'open sesame & more';
export const login = { url: '/signin', fields: { user: 'ann', pass: PASSWORD } };
const PRIVATE = Array.from({ length: 30 }, (_, index) => `/private/${index}`);

/** A session ends after `pagesPerSession` private pages. Then those answer with `shutOut`. */
export async function club({
  pagesPerSession = Infinity,
  shutOut = redirect('/signin', 302),
  action = '',
  greets = true,
} = {}) {
  const sessions = new Map<string, number>();
  const form = `<form action=/search><input name=q></form><form method=post action="${action}">
    <input type=hidden name=csrf value="a&amp;b"><input name=user><input type=password name=pass><button name=go value=1>Go</button></form>`;
  const served = await server(async (request, response) => {
    const send = (listener) => listener(request, response);
    const id = /sid=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';
    const isMember = (sessions.get(id) ?? 0) > 0;
    if (request.method === 'POST') {
      const expected = new URLSearchParams({ csrf: 'a&b', user: 'ann', pass: PASSWORD, go: '1' }).toString();
      if ((await text(request)) !== expected || request.headers.cookie !== 'form=1')
        return send(answer(200, {}, form));
      const fresh = `session0secret${sessions.size}`;
      sessions.set(fresh, pagesPerSession);
      return send(answer(303, { location: '/', 'set-cookie': `sid=${fresh}` }));
    }
    if (request.url === '/signin') return send(answer(200, { 'set-cookie': 'form=1' }, form));
    if (request.url === '/')
      return send(
        answer(200, {}, links(...PRIVATE, '/gone', '/boss', ...(isMember && greets ? ['/logout'] : []))),
      );
    if (request.url === '/boss') return send(answer(403));
    if (!PRIVATE.includes(request.url!)) return send(answer(404));
    if (!isMember) return send(shutOut);
    sessions.set(id, sessions.get(id)! - 1);
    send(answer(200, {}, links('/', `https://x.example${request.url}|?s=${id}`)));
  });
  return { ...served, posts: () => served.requests.filter(({ method }) => method === 'POST').length };
}

export const configured = () => ({
  cwd: folder({
    'crawler.config.yaml': 'login:\n  url: /signin\n  fields:\n    user: ann\n    pass: ${PASSWORD}',
  }),
  env: { PASSWORD },
});
