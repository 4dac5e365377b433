import { cite, defineRule, isNamedIn, parametersOf, review, withoutParameters } from 'hreflint/rule';

const PATH_PARAMETER = /;([^/;=]+)=([^/;]*)/g;
const SHORTEST_ID = 16;

export default defineRule({
  id: 'session-id',
  title: 'URLs carry no session ids',
  class: 'Search guidance',
  severity: 'minor',
  appliesTo: "Google's URL guidance",
  fix: 'Keep the session in a cookie, and switch off URL rewriting in the server.',
  options: {
    names: [
      'jsessionid',
      'phpsessid',
      'aspsessionid*',
      'asp.net_sessionid',
      'sessionid',
      'sessid',
      'cfid',
      'cftoken',
      'oscsid',
      'zenid',
    ],
    // These name other things too, so they count only with a long value.
    names_if_long: ['sid', 'session', 'session_id'],
  },
  codes: {
    session_id: {
      since: '0.1',
      traits: ['marks_changing_value', 'made_by_program'],
      title: 'Session id in the URL',
      reason: 'Found {urls} on {url} with a session id, for example “{example}”.',
      note: "one visitor's session",
      why: "Every visit gets new addresses, so search engines see endless copies of each page, and a shared link can hand over the visitor's session.",
      forEditors: 'The site adds a visitor’s private code to the address; tell a developer.',
      citations: [cite('google-session-ids')],
      bad: [
        { url: '/cart;jsessionid=0A1B2C3D4E5F', fix: review('/cart') },
        { url: '/list?page=2&PHPSESSID=9f8e7d6c', fix: review('/list?page=2') },
      ],
      good: ['/talks?sid=12', 'https://other.example/?PHPSESSID=9f8e7d6c'],
    },
  },
  checkLink(link, { names, names_if_long }) {
    if (!link.isSite || !link.url.includes('=')) return undefined;
    const isSession = ({ name, value = '' }: { name: string; value?: string }): boolean =>
      isNamedIn(names, name) || (value.length >= SHORTEST_ID && isNamedIn(names_if_long, name));
    const { path, pathStart } = link.parts;
    const inPath = Array.from(
      path.matchAll(PATH_PARAMETER),
      ({ 0: whole, 1: name = '', 2: value, index }) => ({
        name,
        value,
        start: pathStart + index,
        end: pathStart + index + whole.length,
      }),
    );
    const found = [...inPath, ...parametersOf(link.parts)].find(isSession);
    if (!found) return undefined;
    const cleanPath = path.replace(PATH_PARAMETER, (whole, name: string, value: string) =>
      isSession({ name, value }) ? '' : whole,
    );
    return {
      code: 'session_id',
      start: found.start,
      end: found.end,
      fix: review(withoutParameters({ ...link.parts, path: cleanPath }, isSession)),
    };
  },
});
