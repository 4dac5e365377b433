import { parse, postprocess, preprocess } from 'micromark';

export type MarkdownExtension = NonNullable<NonNullable<Parameters<typeof parse>[0]>['extensions']>[number];
export type MarkdownEvents = ReturnType<typeof postprocess>;

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n[^]*?\n\1[ \t]*(?=\r?\n|$)/;

export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** CommonMark, 2.4 and 2.5: backslash escapes, and entities that end in a semicolon. */
export function eventsOf(source: string, extensions: MarkdownExtension[]): MarkdownEvents {
  const body = source.replace(FRONT_MATTER, blanked);
  return postprocess(
    parse({ extensions })
      .document()
      .write(preprocess()(body, undefined, true)),
  );
}
