import type { FoundLink, Slot } from '../model/link.js';
import { excerptOf, linkFrom, trim } from './excerpt.js';

export function linesAsLinks(source: string, pattern: RegExp, slot: Slot): FoundLink[] {
  return Array.from(source.matchAll(pattern), ({ 0: whole, 1: url = whole, index }) => {
    const end = index + whole.length;
    return linkFrom(trim(excerptOf(source, end - url.length, end)), slot, source);
  }).filter(({ written }) => written.text !== '');
}

/** The `Sitemap:` lines of a robots.txt. */
export function robotsLinks(source: string): FoundLink[] {
  return linesAsLinks(source, /^[ \t]*sitemap[ \t]*:([^#\r\n]*)/gim, {
    element: 'Sitemap:',
    attribute: '',
    role: 'sitemap',
  });
}
