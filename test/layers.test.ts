import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['src/lint/x.ts', "import '../graph/site-graph.js';"],
  ['src/report/html/x.ts', "await import('../build/assemble.js');"],
  ['src/uri/x.ts', "import 'node:fs';"],
  ['src/commands/x.ts', "import '../cli/output.js';"],
  ['src/analysis/x.ts', "import '../crawl/scope.js';"],
  ['src/lint/rule-api/severity.ts', "import '../result.js';"],
  ['rules/x.ts', "import '../src/uri/split.js';"],
])('the linter keeps %s from: %s', async (filePath, code) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([expect.stringMatching(/^no-restricted-|^imports\//)]);
});
