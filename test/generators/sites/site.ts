/**
 * A small site for one generator. The text of each link says what it should give: `ok`, `broken` for a missing target,
 * `dead` for a missing heading, or `base` for a missing base path.
 */
export interface Site {
  name: string;
  files: Record<string, string>;
  /** The generator's program, its arguments and the folder that it writes, if the test can build the site. */
  build?: { command: string; output: string; base?: string };
}

const paragraphs =
  (verdict: string) =>
  (...urls: string[]) =>
    urls.map((url) => `[${verdict}](${url})\n\n`).join('');
export const [ok, broken, dead, lacksBase] = ['ok', 'broken', 'dead', 'base'].map(paragraphs);

export const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"></svg>';

/** Headings on which generators disagree. */
export const HEADINGS = `# Title

## Setup

## Setup

## 1. Node.js / Deno

## The \`a_b()\` *call* of [links](https://example.com/) &amp; _more_

## Größe

## 设置

## :tada: Release notes

## Left -- right

<h2>In HTML</h2>

`;

export const front = (...lines: string[]) =>
  `---\ntitle: A page\n${lines.map((line) => `${line}\n`).join('')}---\n\n`;
