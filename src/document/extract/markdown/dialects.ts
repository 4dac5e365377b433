import type { parse } from 'micromark';
import { htmlFlow } from 'micromark-core-commonmark';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmTable } from 'micromark-extension-gfm-table';

export type Extension = NonNullable<NonNullable<Parameters<typeof parse>[0]>['extensions']>[number];

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n[^]*?\n\1[ \t]*(?=\r?\n|$)/;
/** Matches Python-Markdown's admonitions, tabs and definitions, whose content is indented by four spaces below them. */
const CONTAINER = /^([ >]{0,100})(?:(?:!!!|\?\?\?)\+? ?(?=\w)|===[+!]{0,2} (?=")|: {3}(?=\S))/gm;

function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/**
 * Prepares the source for the parser without moving any offset. Front matter is blanked out, and Python-Markdown's
 * containers become list items.
 */
export function parsable(source: string): string {
  return source
    .replace(FRONT_MATTER, blanked)
    .replace(CONTAINER, (opener, indent: string) => `${indent}-   `.padEnd(opener.length, 'x'));
}

export const GITHUB: Extension[] = [gfmTable(), gfmFootnote()];

export async function mdx(): Promise<Extension[]> {
  return [...GITHUB, (await import('micromark-extension-mdxjs')).mdxjs()];
}

const isCapital = (code: number | null): boolean => code !== null && code >= 0x41 && code <= 0x5a;

/** This construct matches `<Name` and `</Name`. */
const componentTag: typeof htmlFlow = {
  partial: true,
  tokenize: (effects, ok, nok) =>
    function opener(code) {
      effects.enter('data');
      effects.consume(code);
      return function name(next): ReturnType<typeof ok> {
        if (next === 0x2f) {
          effects.consume(next);
          return name;
        }
        effects.exit('data');
        return isCapital(next) ? ok(next) : nok(next);
      };
    },
};

/**
 * The dialect in which generators read Markdown with components. A component's tag does not open an HTML block, and
 * its content may be indented.
 */
export const WITH_COMPONENTS: Extension[] = [
  ...GITHUB,
  {
    disable: { null: ['codeIndented', 'htmlFlow'] },
    flow: {
      0x3c: {
        ...htmlFlow,
        name: 'htmlFlowWithoutComponents',
        tokenize(effects, ok, nok) {
          return effects.check(componentTag, nok, htmlFlow.tokenize.call(this, effects, ok, nok));
        },
      },
    },
  },
];
