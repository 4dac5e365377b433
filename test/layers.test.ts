import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['src/lint/x.ts', "import '../store/store.js';"],
  ['src/report/html/x.ts', "await import('../../run/audit.js');"],
  ['src/uri/x.ts', "import 'node:fs';"],
  ['src/run/x.ts', "import '../cli/output.js';"],
  ['src/site/x.ts', "import '../crawl/scope.js';"],
  ['src/store/x.ts', "import '../lint/linter.js';"],
  ['src/model/severity.ts', "import './report.js';"],
  ['rules/x.ts', "import '../src/uri/split.js';"],
])('the linter keeps %s from: %s', async (filePath, code) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([
    expect.stringMatching(/^no-restricted-|no-import-circles/),
  ]);
});
