import { answer, links, redirect } from '../support/index.js';

/** It has a fault of its own, which is not the site's while it only stands in for a page. */
export const LOGIN = `<title>Anmeldung</title><form method=post><input name=u><input type=password name=p></form>${links('https://x.example/help|me')}`;

const challenge = (script) => `<title>Einen Moment</title><noscript>JavaScript</noscript>${script}`;

/** What sites answer in place of a page. None has an English word to go by. */
export const STAND_INS = {
  'a redirect to a login': (request, response) =>
    redirect(`/login?next=${request.url}`, 302)(request, response),
  'a redirect to another site': redirect('https://sso.example/start', 302),
  'a login form': answer(200, {}, LOGIN),
  'an invitation to log in': (request, response) =>
    answer(
      200,
      {},
      `<title>Gesperrt</title><meta name=robots content=noindex>${links('/', `/login?back=${request.url}`)}`,
    )(request, response),
  'a notice': answer(200, {}, `<title>Wartung</title>${links('/')}`),
  'a scripted challenge': answer(200, {}, challenge('<script>document.cookie = "a=1"</script>')),
  'a marked challenge': answer(
    200,
    {},
    challenge('<script src="/cdn-cgi/challenge-platform/h/b/orchestrate/x"></script>'),
  ),
  'a 202 challenge': answer(202, {}, challenge('<script src="/x.js"></script>')),
  empty: answer(200),
  'a JSON error': answer(200, { 'content-type': 'application/json' }, '{"fehler":7}'),
};
