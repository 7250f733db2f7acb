import { existsSync } from 'node:fs';
import { findProgram, runStep, runTool, say } from './shell.js';

/** @returns {string | undefined} undefined leaves Playwright to use its own download */
export function findChromium() {
  return findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
}

/** Makes sure that the end-to-end tests have a Chromium, and returns its path. */
export async function ensureChromium() {
  const onPath = findChromium();
  if (onPath) return onPath;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return chromium.executablePath();

  const apt = process.getuid?.() === 0 ? findProgram('apt-get') : undefined;
  if (apt && existsSync('/etc/debian_version')) {
    say('Installing Debian’s Chromium for the end-to-end tests…');
    runStep(apt, ['update', '-qq']);
    runStep(apt, ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-noto-cjk']);
  } else {
    say('Installing Playwright’s Chromium for the end-to-end tests…');
    runTool('@playwright/test/cli.js', ['install', 'chromium']);
  }
  return findChromium() ?? chromium.executablePath();
}
