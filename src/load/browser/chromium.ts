import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { importPeer, messageOf, UserError } from '../../errors.js';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
  'msedge.exe',
];

// The browser gets no network of its own: whatever a page loads comes through hreflint's client and its guards.
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

function findChromium(setting: string | undefined): string {
  const folders = process.env['PATH']?.split(delimiter) ?? [];
  const path = (
    setting === undefined ? NAMES.flatMap((name) => folders.map((folder) => join(folder, name))) : [setting]
  ).find((file) => existsSync(file));
  if (path !== undefined) return path;
  throw new UserError(
    `--render needs Chromium or Chrome, and there is none ${setting === undefined ? 'on PATH' : `at ${setting}`}. Install one (on Debian: apt install chromium), or name it with --browser-path.`,
  );
}

export async function launchChromium(setting: string | undefined): Promise<Browser> {
  const { chromium } = await importPeer('--render', 'playwright-core', () => import('playwright-core'));
  const executablePath = findChromium(setting);
  try {
    // Chromium cannot sandbox itself as root. Signals are ours, so that Ctrl-C still writes reports.
    return await chromium.launch({
      executablePath,
      args: NO_NETWORK,
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    throw new UserError(
      `The browser ${executablePath} did not start: ${messageOf(error).split('\n', 1)[0]} Name another with --browser-path.`,
    );
  }
}
