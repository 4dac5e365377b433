import { decodeHTMLStrict } from 'entities/decode';
import GithubSlugger from 'github-slugger';
import type { SlugStyle } from '../../../lint/links/found-link.js';
import type { Token } from './tokens.js';

/** The tokens of a heading that a reader sees. */
const SHOWN =
  /^(?:data|codeTextData|characterEscapeValue|characterReference|autolinkProtocol|autolinkEmail)$/;
const UNSHOWN = /^(?:image|resource|reference)$/;
const HEADING = /^(?:atx|setext)HeadingText$/;
/** Matches an explicit id: `{#id}`, kramdown's `{: #id }`, or the comment that replaces them in MDX. */
const OWN_ID = /\s?\{(?::|\/\*)?\s?#([^\s{}*]+)[^{}\n]{0,100}\}/g;
/** Matches the directives with which generators include another file or an API reference, along with its headings. */
const INCLUDES =
  /^[ \t]*(?:<!--\s*@include|-+8<-+|\{[{%][%<]?-?\s*(?:include|readfile)|::: \w+\.\w)|^import .*\.mdx?['"]/m;

const unaccented = (text: string): string => text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');

/** Each generator's slug of a heading, and what it puts before the number of a repeated one. */
const SLUGS: Record<SlugStyle, [slug: (heading: string) => string, beforeNumber: string]> = {
  vitepress: [
    (heading) =>
      (unaccented(heading).match(/[^\0-/:-@[-`{-~“”‘’\s]+/g) ?? [])
        .join('-')
        .replace(/^\d/, '_$&')
        .toLowerCase(),
    '-',
  ],
  words: [
    (heading) =>
      (
        heading
          .toLowerCase()
          .replace(/['’]/g, '')
          .match(/[\p{L}\d_]+/gu) ?? []
      ).join('-'),
    '-',
  ],
  mkdocs: [
    (heading) =>
      unaccented(heading)
        .replace(/[^\w\s-]/g, '')
        .trim()
        .toLowerCase()
        .replace(/[\s-]+/g, '-'),
    '_',
  ],
};

export function showsInIds(type: string): boolean {
  return SHOWN.test(type) || UNSHOWN.test(type) || HEADING.test(type);
}

function headingsIn(source: string, tokens: Token[]): string[] {
  const headings: string[] = [];
  let [headingEnd, unshownEnd] = [0, 0];
  for (const { type, start, end } of tokens) {
    if (HEADING.test(type)) {
      headings.push('');
      headingEnd = end;
    } else if (start >= headingEnd || start < unshownEnd) continue;
    else if (UNSHOWN.test(type)) unshownEnd = end;
    else if (SHOWN.test(type)) {
      const text = source.slice(start, end);
      headings[headings.length - 1] += type === 'characterReference' ? decodeHTMLStrict(text) : text;
    }
  }
  // A definition may lie in another window, which leaves `[text][label]` as it is written.
  const labels = new Set(
    tokens.flatMap(({ type, start, end }) =>
      type === 'definitionLabelString' ? source.slice(start, end).toLowerCase() : [],
    ),
  );
  return headings.map((heading) =>
    heading
      .replace(OWN_ID, '')
      .replace(/(?<=\])\[([^[\]]*)\]/g, (whole, label: string) =>
        labels.has(label.toLowerCase()) ? '' : whole,
      ),
  );
}

function slugsIn(style: SlugStyle, headings: string[]): string[] {
  const [slugOf, beforeNumber] = SLUGS[style];
  const repeats = new Map<string, number>();
  return headings.map(slugOf).map((slug) => {
    const earlier = repeats.get(slug) ?? 0;
    repeats.set(slug, earlier + 1);
    return earlier === 0 ? slug : `${slug}${beforeNumber}${earlier}`;
  });
}

/**
 * Returns the names that a fragment can point at in Markdown: the slugs of each heading, and the author's explicit
 * ids. Returns undefined if the document includes other files.
 */
export function markdownIds(
  source: string,
  tokens: Token[],
  style: SlugStyle | undefined,
): string[] | undefined {
  if (INCLUDES.test(source)) return undefined;
  const slugger = new GithubSlugger();
  const headings = headingsIn(source, tokens);
  return [
    ...headings.map((heading) => slugger.slug(heading)),
    ...(style ? slugsIn(style, headings) : []),
    ...Array.from(source.matchAll(OWN_ID), ([, id = '']) => id),
  ];
}
