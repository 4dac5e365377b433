// Builds the site that an example describes, and runs hreflint on it.
import { join } from 'node:path';
import { check, crawl, verifyRedirects } from '../../src/index.js';
import { answer, folder, links, redirect, routed, server, type Routes } from '../support/index.js';
import { checkedWith } from '../support/other-sites.js';

const escaped = (url) => url.replace(/[&"<\r]/g, (character) => `&#${character.charCodeAt(0)};`);

function documentFor({
  url,
  markup = escaped(url),
  role = 'navigation',
  encoding = 'utf-8',
  signal = {},
  after = [],
}): [name: string, text: string] {
  if (role === 'sitemap-entry') return ['sitemap.xml', `<urlset><url><loc>${markup}</loc></url></urlset>`];
  const elementFor = (href, { hreflang = 'de', isInBody = false }) =>
    ({
      navigation: `<a href="${href}">link</a>`,
      asset: `<img src="${href}">`,
      canonical: `${isInBody ? '<div>' : ''}<link rel=canonical href="${href}">`,
      hreflang: `${isInBody ? '<div>' : ''}<link rel=alternate hreflang=${hreflang} href="${href}">`,
    })[role];
  const element = [...after.map((other) => elementFor(other.url, other)), elementFor(markup, signal)].join(
    '',
  );
  const ascii = element.replace(/[^\0-\x7f]/gu, (character) => `&#${character.codePointAt(0)};`);
  return ['page.html', `<meta charset=${encoding}>${encoding === 'utf-8' ? element : ascii}`];
}

const onSite = (url) => new URL(url, 'https://example.com/').href.replace(/^https:\/\/example.com|#.*/g, '');

/** The answers that give a URL the facts of an example. */
function routesFor(
  path,
  {
    missing,
    status,
    endless,
    redirects = [],
    variant = {},
    document,
    isLikeMissing,
    isHtmlForAsset,
    leadsInto,
    unsuitable,
  }: Record<string, never>,
): Routes {
  const routes: Routes = {
    '*': (request, response) =>
      answer(/probe/.test(request.url!) && !isLikeMissing ? 404 : 200, {}, request.url)(request, response),
  };
  if (leadsInto)
    routes['*'] = (request, response) => {
      const year = Number(/month=(\d+)/.exec(request.url!)?.[1]);
      answer(
        request.url!.includes('probe') ? 404 : 200,
        {},
        `${year}${year ? links(`?month=${year + 1}-04`) : ''}`,
      )(request, response);
    };
  if (isHtmlForAsset) routes[path] = answer(200, {}, 'A page');
  for (const hop of redirects) {
    routes[path] = redirect(
      (hop.isInsecure ? hop.location : onSite(hop.location)) + (hop.fragment ? `#${hop.fragment}` : ''),
      hop.status,
    );
    path = onSite(hop.location);
  }
  if (unsuitable)
    routes[path] = {
      redirect: redirect(onSite(unsuitable.next ?? '')),
      noindex: '<meta name=robots content=noindex>',
      canonical: `<link rel=canonical href="${onSite(unsuitable.next ?? '')}">`,
    }[unsuitable.cause];
  if (endless) routes[path] = redirect(path);
  if (missing || status) routes[path] = answer(status ?? 404);
  if (document)
    routes[path] = answer(200, {}, document.ids?.map((id) => `<p id="${id}">text`).join('') || 'text');
  for (const [relation, other] of Object.entries(variant)) {
    routes[onSite(other)] = answer(200, {}, '<title>Same</title>one');
    routes[path] ??= answer(200, {}, `<title>Same</title>${relation === 'duplicateOf' ? 'one' : 'two'}`);
  }
  return routes;
}

async function codesOfPlan({ url, target }): Promise<string[]> {
  const { target: to = '', status = '', sharesHomeWith, unsuitableEnd } = target.plan;
  const routes = { ...routesFor(url, target), '/second': redirect('/') };
  if (unsuitableEnd) routes['/new'] = '<meta name=robots content=noindex>';
  const plan = `${url} ${to && onSite(to)} ${status}\n${sharesHomeWith ? '/second' : ''}`;
  const { origin } = await server(routed(routes));
  return Object.keys(
    (await verifyRedirects(join(folder({ plan }), 'plan'), { site: origin })).summary.by_code,
  );
}

async function codesOfComparison({ url, target }): Promise<string[]> {
  const page = '<title>All about green tea</title>';
  const baseline = join(folder({}), 'old.json');
  await check(folder({ 'index.html': '', [`${url}.html`]: page }), { reports: [baseline] });
  const moved = target.movedTo && { [`${onSite(target.movedTo.url)}.html`]: page };
  return Object.keys((await check(folder({ 'index.html': '', ...moved }), { baseline })).summary.by_code);
}

export async function codesOfExample(rule, example): Promise<string[]> {
  const options = { rule_options: example.options && { [rule.id]: example.options } };
  const [name, text] = documentFor(example);
  if (rule.judges?.includes('other-sites')) {
    const [hop] = example.target.redirects ?? [];
    const routes = hop ? { [example.url.split('#')[0]]: redirect(hop.location), '*': 'A page' } : {};
    return Object.keys((await checkedWith([example.url], routes)).report.summary.by_code);
  }
  if (rule.judges?.includes('earlier-pages')) return codesOfComparison(example);
  if (example.target?.plan) return codesOfPlan(example);
  if (((rule.checkLink ?? rule.checkDocument) && !example.target) || example.target?.belowBase) {
    const base_url = new URL('.', example.page ?? 'https://example.com/dir/').href;
    return Object.keys(
      (await check(folder({ [name]: text, 'guide/index.html': '' }), { ...options, base_url })).summary
        .by_code,
    );
  }
  // Paths in lower case, and more links to the better spelling, as the examples assume.
  const others = [
    '/1',
    '/2',
    '/3',
    '/4',
    '/5',
    '/6',
    '/7',
    '/8',
    '/9',
    ...Object.values(example.target?.variant ?? {}).map(onSite),
  ];
  const routes = routesFor(onSite(example.url), example.target ?? {});
  const { isInSitemap, isLinked = true, isOwnCanonical } = example.facts ?? {};
  const own = text.replace('https://example.com', 'ORIGIN');
  if (name === 'sitemap.xml') routes['/sitemap.xml'] = own;
  if (example.facts) {
    const listed = isInSitemap ? [onSite(example.url)] : others;
    routes['/sitemap.xml'] = listed.map((path) => `ORIGIN${path}`).join('\n');
    if (isOwnCanonical)
      for (const path of [...others, onSite(example.url)])
        routes[path] = `<link rel=canonical href="ORIGIN${path}">`;
  }
  const home = (name === 'sitemap.xml' || !isLinked ? '' : own) + links(...others);
  const { origin } = await server(routed({ ...routes, '/': home, '/1': links(...others) }));
  if (example.target?.redirects?.[0]?.isInsecure) options.map_origin = { 'https://example.com': origin };
  return Object.keys((await crawl(origin, { ...options, retries: 0 })).summary.by_code);
}
