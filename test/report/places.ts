import { links } from '../support/index.js';

const page = (title, body) =>
  `<title>${title}</title><main>${body}${links('/')}</main><footer><a href="/old imprint">Imprint</a></footer>`;
const MENU = '/files/tea menu.pdf';
const POSTS = Array.from({ length: 10 }, (_, index) => `/blog/2026/post${index}.html`);

/** A site on which the same URLs stand in places that differ. */
export const PLACES = {
  '/': page('Home', links('/about/', '/blog/summer.html', '/grüner-tee.html', '/de/', '/fr/', ...POSTS)),
  '/about/': page(
    'About us',
    `<a href="${MENU}">our menu</a>${links('/a|b', '/price list.pdf', '/gone/a', '/gone/deep/b')}`,
  ),
  '/blog/summer.html': page('Summer', `<a href="${MENU}">iced teas</a><a href="/old imprint">who we are</a>`),
  '/gr%C3%BCner-tee.html': page('Green', '<article><header><a href="/nowhere">byline</a></header></article>'),
  '/de/': page('Deutsch', links('contact.html')),
  '/fr/': page('Français', links('contact.html')),
  ...Object.fromEntries(
    POSTS.map((path, index) => [
      path,
      `<link rel=canonical href="file:///build${path}">${page(`Post ${index}`, `<a href="/offer">offer no. ${index}</a>`)}`,
    ]),
  ),
  ...Object.fromEntries(
    ['/files/tea%20menu.pdf', '/old%20imprint', '/a|b', '/price%20list.pdf'].map((path) => [path, 'text']),
  ),
};
