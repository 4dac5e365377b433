import GithubSlugger, { slug } from 'github-slugger';
import { increment } from '../../maps.js';
import type { Flavor, Heading } from '../extract/markdown/flavor.js';

export const githubSlug: (text: string) => string = slug;

/** Whether a generator makes an id for a heading. It leaves HTML alone, and an explicit id takes the place of its own. */
export function needsId({ level, id, isHtml }: Heading): boolean {
  return level > 0 && id === undefined && !isHtml;
}

/** Makes ids unique as most generators do: a repeated id gets `-1`, `-2` and so on. */
export function numbered(ids: string[], separator = '-'): string[] {
  const repeats = new Map<string, number>();
  return ids.map((id) => {
    let unique = id;
    while (unique === '' || repeats.has(unique)) {
      increment(repeats, id);
      unique = `${id}${separator}${repeats.get(id)}`;
    }
    repeats.set(unique, 0);
    return unique;
  });
}

/** Whether an emoji's name, as in `:tada:`, counts in an id depends on the config. So both readings are accepted. */
export function withAndWithoutEmoji(headings: Heading[], idsOf: (texts: string[]) => string[]): string[] {
  const texts = headings.map(({ text }) => text);
  return [...new Set([...idsOf(texts), ...idsOf(texts.map((text) => text.replace(/:[a-z\d_+-]+:/g, '')))])];
}

/**
 * A typographer turns two or three hyphens into a dash, which a slug drops. It leaves code alone, so hyphens that touch a
 * word are accepted both ways.
 */
export function withTypographicDashes(texts: string[], idsOf: (texts: string[]) => string[]): string[] {
  return [/(?<=\s)--+(?=\s)/g, /--+/g].flatMap((dashes) =>
    idsOf(texts.map((text) => text.replace(dashes, ''))),
  );
}

export function githubIds(texts: string[]): string[] {
  const slugger = new GithubSlugger();
  return texts.map((text) => slugger.slug(text));
}

export const GITHUB: Flavor = {
  headingIds: (headings) =>
    githubIds(headings.filter(({ level }) => level > 0).map(({ text, attributes }) => text + attributes)),
  linksBareUrls: true,
};
