import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const BASE = ['disk', 'model', 'uri'];
const MIDDLE = ['config', 'crawl', 'load', 'extract', 'lint', 'lists', 'store', 'report'];
const PURE = ['model', 'uri', 'lint', 'extract'];

const noSystemAccess = {
  regex: '^(node:(?!(url|buffer|module|crypto)$)|(fs|net|http|https|child_process|undici|libsql)(/|$))',
  message: 'This layer is pure: no files, network or processes.',
};

/** Imports run one way: cli -> index -> run -> the middle folders -> model and uri. */
function layer(folder, forbidden) {
  const upward = `^(\\.\\./)+(${forbidden.join('|')})(/|\\.js$)`;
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

const TOP = ['cli', 'index', 'rule'];
const ABOVE_MIDDLE = [...TOP, 'run', 'rules'];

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
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layer('run', TOP),
  MIDDLE.map((folder) => layer(folder, [...ABOVE_MIDDLE, ...MIDDLE.filter((other) => other !== folder)])),
  BASE.map((folder) => layer(folder, [...ABOVE_MIDDLE, ...MIDDLE])),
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
