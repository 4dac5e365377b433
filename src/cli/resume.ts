import { maskPasswords } from '../secrets/passwords.js';

const SECRET_FLAG = /^--(?:header|basic-auth)(?==|$)/;

/** cmd.exe and PowerShell both read double quotes, and a backslash as it is. */
function quoted(word: string, platform: string): string {
  if (platform === 'win32') return /^[\w+=:./\\~-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function masked(value: string): string {
  return value.replace(/:(\s*).*/s, ':$1***');
}

/** The command that continues a crawl. Secrets are masked, for the user to fill in again. */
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
