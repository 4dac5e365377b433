import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function lastChangeIn(folder: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return Math.max(...[folder, ...paths].map((path) => statSync(path).mtimeMs));
}

/** Many tests run the built command, so it is built first unless it is newer than its sources. */
export default function build(): void {
  const built = statSync('dist/assets/report.js', { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (['src', 'rules', 'scripts'].some((folder) => lastChangeIn(folder) > built))
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
}
