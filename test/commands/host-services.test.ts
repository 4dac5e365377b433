import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { folder, links, urlsWith } from '../support/index.js';

test.each([
  (file) => `/_vercel/image?url=${encodeURIComponent(file)}&amp;w=640&amp;q=75`,
  (file) => `/.netlify/images?w=200&amp;url=${file.slice(1)}`,
  (file) => `/cdn-cgi/image/width=80,quality=75${file}`,
  (file) => `/cdn-cgi/image/width=80/https://example.com${file}`,
])('check looks for the file that an image service is asked for (%#)', async (through) => {
  const html = `<img src="${through('/img/a.png')}">\n<img src="${through('/img/gone.png')}">\n<script src="/_vercel/insights/script.js"></script>`;
  const { findings } = await check(folder({ 'index.html': html, 'img/a.png': '' }), {
    base_url: 'https://example.com/',
  });
  expect(findings.map(({ code, occurrences }) => [code, occurrences.map(({ line }) => line)])).toEqual([
    ['broken_link', [2]],
  ]);
});

test('a link is not broken if the built folder’s redirect file answers for it', async () => {
  const files = {
    'index.html': links('/old/?a=1', '/blog/2019/tea', '/gone'),
    _redirects: '/old /new 301\n/blog/* /news/:splat\n/* /index.html 200',
  };
  expect(urlsWith(await check(folder(files)), 'broken_link')).toEqual(['/gone']);
});
