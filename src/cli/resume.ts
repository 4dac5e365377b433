import { maskPasswords } from '../uri/mask.js';

const SECRET_FLAG = /^--(?:header|basic-auth)(?==|$)/;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function masked(value: string): string {
  return value.replace(/:(\s*).*/s, ':$1***');
}

/** The command that continues a crawl. Secrets are masked, for the user to fill in again. */
export function resumeCommand(words: string[], state: string): string {
  const shown = words.map((word, index) => {
    const isSecret = SECRET_FLAG.test(word) || /^--(?:header|basic-auth)$/.test(words[index - 1] ?? '');
    return isSecret ? masked(word) : maskPasswords(word);
  });
  const hasState = words.some((word) => /^--state(?:=|$)/.test(word));
  return ['hreflint', ...shown, ...(hasState ? [] : ['--state', state])].map(quoted).join(' ');
}
