import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import importRules from './scripts/import-rules.js';

/** A file may import only from its own layer and those below it. The last is for the few files at the top of src. */
const LAYERS = [
  'src/index.ts',
  ...['cli', 'commands', 'crawl', 'report/build', 'baseline', 'report', 'analysis', 'graph', 'document'].map(
    inSource,
  ),
  ...['matching', 'tables', 'unsafe-links', 'config'].map(inSource),
  'src/rule.ts',
  'rules/',
  ...['lint', 'secrets', 'disk', 'messages', 'uri'].map(inSource),
  'src/',
];
const PURE = ['messages', 'uri', 'lint', 'document/extract', 'secrets', 'unsafe-links', 'matching'];

function inSource(folder) {
  return `src/${folder}/`;
}

const noSystemAccess = {
  regex: '^(node:(?!(url|buffer|module|crypto|zlib)$)|(fs|net|http|https|child_process|undici|libsql)(/|$))',
  message: 'This layer is pure: no files, network or processes.',
};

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
    plugins: { imports: { rules: importRules } },
    rules: {
      'imports/no-circles': 'error',
      'imports/layers': ['error', LAYERS],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: PURE.map((folder) => `${inSource(folder)}**`),
    rules: { 'no-restricted-imports': ['error', { patterns: [noSystemAccess] }] },
  },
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
