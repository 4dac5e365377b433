import type { RuleSet } from '../lint/rule-api/rule-set.js';
import type { BadExample, ExampleLink } from '../lint/rule-api/rule.js';
import { WEIGHTS } from '../lint/rule-api/severity.js';
import { visible } from '../uri/characters.js';
import { quotationInMarkdown } from './phrases.js';

function code(text: string): string {
  return /`|^ | $/.test(text) ? `\`\` ${visible(text)} \`\`` : `\`${visible(text)}\``;
}

function example(given: string | ExampleLink | BadExample): string {
  const link: ExampleLink & Partial<BadExample> = typeof given === 'string' ? { url: given } : given;
  const fix = link.fix ? ` → ${code(link.fix.url)} (${link.fix.safety})` : '';
  return `- ${code(link.markup ?? link.url)}${link.given ? ` ${link.given}` : ''}${fix}`;
}

/** Returns the reference entry for one code, in Markdown that also reads well in a terminal. */
export function referenceOf(ruleSet: RuleSet, name: string): string {
  const { rule, definition } = ruleSet.definitionOf(name);
  const quotations = definition.citations.map(quotationInMarkdown);
  const options = Object.entries(rule.options ?? {}).map(
    ([option, value]) => `- \`rule_options.${rule.id}.${option}\`, by default ${code(JSON.stringify(value))}`,
  );
  const paragraphs = [
    `## ${name}`,
    `**${definition.title}.** ${definition.why}`,
    `Severity ${rule.severity}, weight ${WEIGHTS[rule.severity]}, class ${rule.class}, rule \`${rule.id}\`${definition.since ? `, since ${definition.since}` : ''}.`,
    `Fix: ${rule.fix}`,
    ...(definition.forEditors ? [`For editors: ${definition.forEditors}`] : []),
    `Reported:\n\n${definition.bad.map(example).join('\n')}`,
    `Not reported:\n\n${definition.good.map(example).join('\n')}`,
    ...(options.length > 0 ? [`Options:\n\n${options.join('\n')}`] : []),
    ...(quotations.length > 0 ? quotations : ["This is hreflint's own check; no source is quoted."]),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
