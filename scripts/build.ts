import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
const tsc = spawnSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], {
  stdio: 'inherit',
});
if (tsc.status !== 0) process.exit(1);

// Node takes over a millisecond to load a module, so the command and its threads start from a few large ones.
buildSync({
  entryPoints: ['dist/src/cli/main.js', 'dist/src/executors/thread.js'],
  outdir: 'dist/src',
  chunkNames: 'chunks/[name]-[hash]',
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  alias: { 'hreflint/rule': './dist/src/rule.js' },
});
chmodSync('dist/src/cli/main.js', 0o755);

// The HTML report's script and style, which each report embeds.
const browser = 'src/report/html/browser';
buildSync({
  entryPoints: [`${browser}/main.ts`, `${browser}/report.css`].map((file) => ({ in: file, out: 'report' })),
  outdir: 'dist/assets',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox121', 'safari17.5'],
});
