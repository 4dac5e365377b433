import { maskPasswords } from '../secrets/passwords.js';

const SECRET_FLAG = /^--(?:header|basic-auth)(?==|$)/;

/** On Windows, cmd.exe and PowerShell both accept double quotes, and both read a backslash literally. */
function quoted(word: string, platform: string): string {
  if (platform === 'win32') return /^[\w+=:./\\~-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function masked(value: string): string {
  return value.replace(/:(\s*).*/s, ':$1***');
}

/** Returns the command that continues a crawl. Secrets are masked, so the user must fill them in again. */
export function resumeCommand(words: string[], state: string, platform: string = process.platform): string {
  const shown = words.map((word, index) => {
    const isSecret = SECRET_FLAG.test(word) || /^--(?:header|basic-auth)$/.test(words[index - 1] ?? '');
    return isSecret ? masked(word) : maskPasswords(word);
  });
  const hasState = words.some((word) => /^--state(?:=|$)/.test(word));
  return ['hreflint', ...shown, ...(hasState ? [] : ['--state', state])]
    .map((word) => quoted(word, platform))
    .join(' ');
}
