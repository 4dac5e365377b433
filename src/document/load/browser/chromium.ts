import { existsSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import type { Browser } from 'playwright-core';
import { realPathOf } from '../../../disk/paths.js';
import { importPeer, messageOf, UserError } from '../../../errors.js';

// Chrome is tried first. On Ubuntu it can use its sandbox, whereas a `chromium` without an AppArmor profile cannot.
const NAMES = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

// The browser gets no network of its own: whatever a page loads comes through hreflint's client and its guards.
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** Returns the paths where a browser may be installed. Those most likely to work come first. */
export function browserPaths(platform: string, env: NodeJS.ProcessEnv): string[] {
  const paths = platform === 'win32' ? win32 : posix;
  const within = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? paths.join(folder, name) : [])));
  const onPath = within(
    env['PATH']?.split(paths.delimiter) ?? [],
    platform === 'win32' ? ['chrome.exe', 'msedge.exe'] : NAMES,
  );
  if (platform === 'win32')
    return [
      ...within([env['PROGRAMFILES'], env['PROGRAMFILES(X86)'], env['LOCALAPPDATA']], WINDOWS_PROGRAMS),
      ...onPath,
    ];
  if (platform !== 'darwin') return [...onPath, '/opt/google/chrome/chrome'];
  const apps = MAC_APPS.map((name) => `${name}.app/Contents/MacOS/${name}`);
  return [...within(['/Applications', env['HOME'] && `${env['HOME']}/Applications`], apps), ...onPath];
}

/** Playwright's first line says only that the browser has closed. What the browser said comes further down. */
function reasonOfFailure(error: unknown): string {
  const message = messageOf(error);
  if (/sandboxing failed|no usable sandbox|SUID sandbox/i.test(message))
    return 'it cannot use its sandbox on this system, as on Ubuntu from 23.10 on; Google Chrome can';
  return (/\[err\] (.+)/.exec(message)?.[1] ?? message.split('\n', 1)[0] ?? '').trim().replace(/\.$/, '');
}

/** Launches the browser at the path `setting` or, if that is undefined, the first installed browser that starts. */
export async function launchChromium(setting: string | undefined): Promise<Browser> {
  const { chromium } = await importPeer('--render', 'playwright-core', () => import('playwright-core'));
  const found = (setting === undefined ? browserPaths(process.platform, process.env) : [setting]).filter(
    (file) => existsSync(file),
  );
  if (found.length === 0)
    throw new UserError(
      `--render needs Chromium or Chrome, and there is none ${setting === undefined ? 'on PATH or in its usual folder' : `at ${setting}`}. Install one (on Debian: apt install chromium), or name it with --browser-path.`,
    );
  const failures: string[] = [];
  for (const executablePath of new Map(found.map((file) => [realPathOf(file), file])).values()) {
    try {
      // Chromium cannot sandbox itself as root. hreflint handles signals itself, so that Ctrl-C still writes reports.
      return await chromium.launch({
        executablePath,
        args: NO_NETWORK,
        chromiumSandbox: process.getuid?.() !== 0,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
    } catch (error) {
      failures.push(`The browser ${executablePath} did not start: ${reasonOfFailure(error)}.`);
    }
  }
  throw new UserError(`${failures.join(' ')} Name another with --browser-path.`);
}
