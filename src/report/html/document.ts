import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../../disk/package.js';
import type { ReportView } from '../schema.js';
import { Catalogue } from './catalogue.js';
import type { Data } from './data.js';
import { html } from './markup.js';
import { pack } from './pack/pack.js';
import { frame } from './views/frame.js';

function allowed(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

/** Yields the JSON of `data`, one item of its lists at a time. As one string, it would raise the run's peak memory. */
function* jsonPieces(data: Data): Generator<string> {
  const members = Object.entries<unknown>({ ...data }).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of members.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`;
    if (!Array.isArray(value)) yield JSON.stringify(value);
    else {
      yield '[';
      for (const [position, item] of value.entries())
        yield (position === 0 ? '' : ',') + JSON.stringify(item);
      yield ']';
    }
  }
  yield '}';
}

/** Yields one HTML file that needs no network. Its content security policy allows only its own script and style. */
export function* htmlDocument(report: ReportView): Generator<string> {
  const [script = '', style = ''] = ['js', 'css'].map((type) =>
    readFileSync(packageFile(`dist/assets/report.${type}`), 'utf8'),
  );
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const data = pack(report);
  const head = html`<meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="icon" href="data:," />
    <title>URL report: ${data.plan ? data.run.site.hosts[0] : data.run.targets[0]}</title>`;
  yield `<!doctype html>\n<html lang="en"><head>${head.text}<style>${style}</style></head>\n<body>${frame(new Catalogue(data)).text}\n`;
  yield '<script type="application/json" id="data">';
  // Every `<` is escaped, so that no text in the data can close the script element.
  for (const piece of jsonPieces(data)) yield piece.replaceAll('<', '\\u003c');
  yield '</script>\n';
  yield `<script>${script}</script></body></html>\n`;
}
