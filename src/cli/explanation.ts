import type { Explanation } from '../commands/url/explain-url.js';
import { defused } from '../report/ci-commands.js';
import { sourceName } from '../report/phrases.js';
import { describeCharacter, visible } from '../uri/characters.js';

function section(heading: string, rows: [label: string, text: string][]): string[] {
  const width = Math.max(0, ...rows.map(([label]) => label.length));
  return rows.length === 0
    ? []
    : [heading, ...rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`), ''];
}

export function explanationText({
  components,
  escapes,
  request,
  keys,
  findings,
  suggestion,
}: Explanation): string {
  const hex = (byte: number): string => byte.toString(16).toUpperCase().padStart(2, '0');
  const lines = [
    ...section(
      'Components',
      Object.entries(components).map(([name, { raw, decoded }]) => [
        name,
        raw === decoded ? raw : `${raw}  →  ${decoded}`,
      ]),
    ),
    ...section(
      'Escapes',
      escapes.map(({ position, escape, bytes, character }) => [
        escape,
        `at ${position}: bytes ${bytes.map(hex).join(' ')}, ${character === null ? 'not UTF-8' : describeCharacter(character)}`,
      ]),
    ),
    ...['A browser requests', `  ${request ?? 'nothing: it cannot parse this URL'}`, ''],
    ...section('Comparison keys', Object.entries(keys)),
    ...findings.flatMap(({ severity, code, fix, citations, occurrences: [first] }) => [
      `${severity} ${code}, at ${first?.column}${first?.note ? `: ${first.note}` : ''}`,
      `  ${fix}`,
      ...citations.map((citation) => `  ${sourceName(citation)}, ${citation.section}: “${citation.quote}”`),
      '',
    ]),
    suggestion
      ? `Use ${suggestion.url} (${suggestion.safety})`
      : findings.length > 0
        ? 'There is no automatic fix.'
        : 'No findings.',
  ];
  return lines.map((line) => `${defused(visible(line))}\n`).join('');
}
