import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { PageResult, SiteLinks } from './task.js';

/** The parts of a sitemap wait until all are read, and their URLs are so alike that they compress well. */
export function deflatedLinks(links: SiteLinks): string {
  return deflateRawSync(JSON.stringify(links), { level: 1 }).toString('base64');
}

/** A document's links, one numbered part at a time. */
export function* linkPartsOf({ links, moreLinks = [] }: PageResult): Generator<[part: number, SiteLinks]> {
  if (links) yield [0, links];
  for (const [index, deflated] of moreLinks.entries())
    yield [index + 1, JSON.parse(inflateRawSync(Buffer.from(deflated, 'base64')).toString()) as SiteLinks];
}
