// Writes the files that are made from the code. With --check, fails if one is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { builtInRules } from '../rules/index.js';
import { referenceOf } from '../src/report/rule-reference.js';
import { RuleSet } from '../src/lint/rule-api/rule-set.js';
import { optionsSchema } from '../src/config/options.js';
import { reportSchema } from '../src/report/schema.js';

function ruleReference(): string {
  const ruleSet = new RuleSet(builtInRules);
  const rows = Array.from(
    ruleSet.codes,
    ([code, { rule, definition }]) =>
      `| [${code}](#${code}) | ${rule.severity} | ${rule.class} | ${definition.title} |`,
  );
  const introduction = `# Rules

<!-- Generated from rules/ by "npm run generate". -->

To look up the code of a finding, run \`hreflint rules <code>\`. It prints the code's entry from this page. [Configuration](configuration.md) says how to change a severity or ignore a finding.

| Severity | Meaning | Weight |
| --- | --- | --- |
| major | The link does not go where its author meant, or leaks a secret | 5 |
| minor | It breaks a standard, or is very likely a mistake | 2 |
| info | The URL is valid, and the finding is only advice | 0 |

A code's class says what it rests on. C3 Standard is a technical standard, and Search guidance is Google's documentation. A Heuristic
reports valid syntax that is usually a mistake. The examples are links on \`https://example.com/dir/page.html\`.

| Code | Severity | Class | Title |
| --- | --- | --- | --- |
${rows.join('\n')}
`;
  return [introduction, ...Array.from(ruleSet.codes.keys(), (code) => referenceOf(ruleSet, code))].join('\n');
}

// As "input", a schema leaves objects open, so that a report with later additions still validates.
const jsonSchema = (schema: z.ZodType): string =>
  `${JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), null, 2)}\n`;

const files = {
  'docs/rules.md': ruleReference(),
  'schemas/report.schema.json': jsonSchema(reportSchema),
  'schemas/config.schema.json': jsonSchema(optionsSchema),
};

for (const [path, content] of Object.entries(files)) {
  if (!process.argv.includes('--check')) writeFileSync(path, content);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== content) {
    console.error(`${path} is stale. Run "npm run build && npm run generate".`);
    process.exitCode = 1;
  }
}
