import { existsSync, readFileSync } from 'node:fs';
import { findProgram, installWithApt, runTool, say } from './shell.js';

/** Chromium without its windows and toolbars, which cost most of a short test's time. */
const HEADLESS_SHELL = 'chromium-headless-shell';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {string | undefined} undefined leaves Playwright to use its own download */
export const findChromium = () => findProgram(HEADLESS_SHELL, ...BROWSERS);

/** For timing, the browser that people use. */
export const findWholeChromium = () => findProgram(...BROWSERS, HEADLESS_SHELL);

/** Ubuntu has apt too, but other packages. */
const isDebian = () => existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

const FIREFOX_OFF_PATH = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];

/** @returns {string | undefined} */
export function findFirefox() {
  return findProgram('firefox-esr', 'firefox') ?? FIREFOX_OFF_PATH.find((path) => existsSync(path));
}

/** Makes sure that the end-to-end tests have a Chromium, and returns its path. */
export async function ensureChromium() {
  if (!findProgram(HEADLESS_SHELL) && isDebian()) installWithApt('Chromium', [HEADLESS_SHELL, 'fonts-noto-cjk']);
  const onPath = findChromium();
  if (onPath) return onPath;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return chromium.executablePath();

  say('Installing Playwright’s Chromium for the end-to-end tests…');
  runTool('@playwright/test/cli.js', ['install', 'chromium']);
  return chromium.executablePath();
}

/** Finds or installs the Firefox that packets are tested in, and says which it is, or that there is none. */
export function ensureFirefox() {
  if (!findFirefox() && isDebian()) installWithApt('Firefox', ['firefox-esr']);
  const firefox = findFirefox();
  say(
    firefox
      ? `Packets are also tested in Firefox at ${firefox}.`
      : 'Skipping the tests of packets in Firefox: install it to run them.',
  );
}
