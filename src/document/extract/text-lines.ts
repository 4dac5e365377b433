import { excerptOf } from '../../excerpt.js';
import type { FoundLink, Slot } from '../../lint/links/found-link.js';
import { linkFrom, trim } from './written-url.js';

export function* linesAsLinks(source: string, pattern: RegExp, slot: Slot): Generator<FoundLink> {
  for (const { 0: whole, 1: url = whole, index } of source.matchAll(pattern)) {
    const end = index + whole.length;
    const link = linkFrom(trim(excerptOf(source, end - url.length, end)), slot, source);
    if (link.written.text !== '') yield link;
  }
}

/** The `Sitemap:` lines of a robots.txt. */
export function robotsLinks(source: string): FoundLink[] {
  const slot: Slot = { element: 'Sitemap:', attribute: '', role: 'sitemap' };
  return [...linesAsLinks(source, /^[ \t]*sitemap[ \t]*:([^#\r\n]*)/gim, slot)];
}
