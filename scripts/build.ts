import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';

// A package ships once: those in `dependencies` are installed beside hreflint, and all others are bundled.
const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

rmSync('dist', { recursive: true, force: true });
const tsc = spawnSync(
  process.execPath,
  [createRequire(import.meta.url).resolve('typescript/bin/tsc'), '--emitDeclarationOnly'],
  {
    stdio: 'inherit',
  },
);
if (tsc.status !== 0) process.exit(1);

// Node takes over a millisecond to load a module, so everything starts from a few large ones.
const { metafile } = buildSync({
  entryPoints: ['index', 'rule', 'cli/main', 'cli/program', 'document/executors/thread'].map(
    (entry) => `src/${entry}.ts`,
  ),
  outdir: 'dist/src',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  target: 'node20.19',
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  alias: { 'hreflint/rule': './src/rule.ts' },
  // For the CommonJS packages among them.
  banner: {
    js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
  },
  metafile: true,
});
chmodSync('dist/src/cli/main.js', 0o755);
const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
writeFileSync('dist/bundled-licences.txt', [...new Set(bundled)].sort().map(licenceOf).join('\n\n---\n\n'));

// The HTML report's script and style, which each report embeds.
const browser = 'src/report/html/browser';
buildSync({
  entryPoints: [`${browser}/main.ts`, `${browser}/report.css`].map((file) => ({ in: file, out: 'report' })),
  outdir: 'dist/assets',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox121', 'safari17.5'],
});
