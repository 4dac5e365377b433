import { decodeHTMLStrict } from 'entities/decode';
import GithubSlugger from 'github-slugger';
import type { MarkdownEvents } from './events.js';

/** The tokens of a heading that a reader sees. */
const SHOWN =
  /^(?:data|codeTextData|characterEscapeValue|characterReference|autolinkProtocol|autolinkEmail)$/;
const UNSHOWN = /^(?:image|resource|reference)$/;
const HEADING = /^(?:atx|setext)HeadingText$/;
/** `{#id}`, and kramdown's `{: #id }`. */
const OWN_ID = /\s?\{:?\s?#([^\s{}]+)[^{}\n]{0,100}\}/g;

function* headingsIn(source: string, events: MarkdownEvents): Generator<string> {
  let heading: string | undefined;
  let unshown = 0;
  for (const [kind, { type, start, end }] of events) {
    if (HEADING.test(type)) {
      if (heading !== undefined) yield heading;
      heading = kind === 'enter' ? '' : undefined;
    } else if (heading === undefined) continue;
    else if (UNSHOWN.test(type)) unshown += kind === 'enter' ? 1 : -1;
    else if (kind === 'enter' && unshown === 0 && SHOWN.test(type)) {
      const text = source.slice(start.offset, end.offset);
      heading += type === 'characterReference' ? decodeHTMLStrict(text) : text;
    }
  }
}

/** What a fragment can name in Markdown: GitHub's slug of each heading, and the ids that the author gave. */
export function markdownIds(source: string, events: MarkdownEvents): string[] {
  const slugger = new GithubSlugger();
  return [
    ...Array.from(headingsIn(source, events), (heading) => slugger.slug(heading.replace(OWN_ID, ''))),
    ...Array.from(source.matchAll(OWN_ID), ([, id = '']) => id),
  ];
}
