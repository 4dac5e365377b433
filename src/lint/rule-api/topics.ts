import type { Role } from '../links/roles.js';

export const TOPIC_NAMES = {
  encoding: 'Encoding',
  'broken-links': 'Broken links',
  redirects: 'Redirects',
  canonicals: 'Canonicals',
  hreflang: 'Hreflang',
  sitemaps: 'Sitemaps',
  addresses: 'Page addresses',
};

export type Topic = keyof typeof TOPIC_NAMES;

/** Whatever is wrong with a link in one of these roles also belongs to the role's topic. */
export const TOPIC_OF_ROLE: Partial<Record<Role, Topic>> = {
  canonical: 'canonicals',
  hreflang: 'hreflang',
  sitemap: 'sitemaps',
  'sitemap-entry': 'sitemaps',
  redirect: 'redirects',
};
