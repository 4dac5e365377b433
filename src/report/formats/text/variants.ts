import type { VariantGroup } from '../../../analysis/schema.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { DECODED, splitSentence } from '../../conclusion.js';
import type { ReportView } from '../../schema.js';
import { splitPages } from '../../splits.js';
import type { Colors } from './issue.js';

const GROUPS_SHOWN = 5;
const VARIANTS_SHOWN = 6;

/** Makes trailing spaces visible, because they are all that distinguishes some variants. */
export function spelt(url: string): string {
  return visible(url).replace(/(?<! ) +$/, (spaces) => '<U+0020>'.repeat(spaces.length));
}

function* groupLines(
  heading: string,
  groups: Iterable<VariantGroup>,
  verbose: boolean,
  colors: Colors,
): Generator<string> {
  let seen = 0;
  for (const { canonical, total, variants, level, omitted = 0 } of groups) {
    if (seen === 0) yield colors.bold(heading);
    if (++seen > GROUPS_SHOWN && !verbose) {
      yield '  … and more groups: see the report, or pass --verbose.';
      break;
    }
    const shown = verbose ? variants : variants.slice(0, VARIANTS_SHOWN);
    const width = number(total).length;
    yield `  ${number(total)}  ${colors.green(spelt(shorten(canonical, 200)))}${level === 'loose' ? colors.dim('  probably one page') : ''}`;
    for (const { url, value, differs_by } of shown) {
      yield `    ${number(value).padStart(width)}  ${spelt(shorten(url, 200))}  ${colors.dim(differs_by.join(', '))}`.trimEnd();
    }
    if (shown.length < variants.length + omitted)
      yield `    … and ${count(variants.length + omitted - shown.length, 'more spelling')}`;
  }
  if (seen > 0) yield '';
}

/** For a list, yields the pages that are split over several spellings, and a summary of what was read. */
export function* listSection(report: ReportView, verbose: boolean, colors: Colors): Generator<string> {
  const { list } = report;
  if (!list) return;
  yield* groupLines(visible(splitSentence(report) ?? ''), splitPages(report), verbose, colors);
  const columns =
    list.column === undefined
      ? ''
      : ` from “${list.column}”, weighed by ${list.metric === undefined ? 'row' : `“${list.metric}” (total ${number(list.total)})`}`;
  yield visible(`Read ${count(list.rows, 'row')} with ${count(list.distinct, 'distinct URL')}${columns}.`);
  if (list.decoded) yield colors.dim(DECODED);
}
