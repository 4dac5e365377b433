import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import noImportCircles from './scripts/no-import-circles.js';

/** Imports run down this list. The folders of one line do not import each other. */
const LAYERS = [
  ['cli', 'index', 'rule'],
  ['modes'],
  ['run'],
  ['crawl'],
  ['executors'],
  ['page'],
  ['site', 'results'],
  ['baseline', 'journal'],
  ['secrets', 'graph'],
  ['config', 'load', 'extract', 'lint', 'lists', 'store'],
  ['report'],
  ['disk'],
  ['model'],
  ['uri'],
];
const PURE = ['model', 'uri', 'lint', 'extract', 'secrets'];

const noSystemAccess = {
  regex: '^(node:(?!(url|buffer|module|crypto|zlib)$)|(fs|net|http|https|child_process|undici|libsql)(/|$))',
  message: 'This layer is pure: no files, network or processes.',
};

function layer(folder, level) {
  const above = LAYERS.slice(0, level + 1)
    .flat()
    .filter((other) => other !== folder);
  // Only the pipeline, which assembles the rule set, knows the built-in rules.
  const forbidden = folder === 'page' ? above : [...above, 'rules'];
  const upward = `^(\\.\\./)+((${forbidden.join('|')})/|(index|rule)\\.js$)`;
  const message = `src/${folder} may not import ${forbidden.join(', ')}.`;
  const patterns = [{ regex: upward, message }, ...(PURE.includes(folder) ? [noSystemAccess] : [])];
  const lazily = `ImportExpression[source.value=/${upward.replaceAll('/', '\\u002F')}/]`;
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', { selector: lazily, message }],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'reports', 'test/sites/demo'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    // Control characters are this product's subject.
    rules: { 'no-control-regex': 'off' },
  },
  {
    files: ['src/**/*.ts', 'rules/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-import-circles': noImportCircles } } },
    rules: {
      'local/no-import-circles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  LAYERS.flatMap((folders, level) => (level === 0 ? [] : folders.map((folder) => layer(folder, level)))),
  {
    files: ['rules/**'],
    ignores: ['rules/index.ts', 'rules/citations.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [{ regex: '^(?!hreflint/rule$)', message: 'A rule imports only what a plugin can.' }],
        },
      ],
    },
  },
);
