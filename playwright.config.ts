import { defineConfig } from '@playwright/test';
import { drivableElectron } from './main/app/desktop/binary.ts';
import { findChromium } from './scripts/setup/browser.js';

/** The other specs need what only a browser gives a test: downloads, pages from disk, several profiles, or a restart. */
const WINDOW_SPECS = ['desktop', 'guide', 'workspace', 'oversight', 'item-votes', 'unsaved-edits'].map(
  (name) => `${name}.spec.ts`,
);

const END_TO_END = drivableElectron().binary
  ? [
      { name: 'electron', testMatch: WINDOW_SPECS, use: { inWindow: true } },
      { name: 'chromium', testIgnore: WINDOW_SPECS },
    ]
  : [{ name: 'chromium' }];

export default defineConfig<{ inWindow: boolean }>({
  testDir: 'tests/e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  projects: [{ name: 'compatibility', testDir: 'tests/compatibility', timeout: 300_000 }, ...END_TO_END],
  use: {
    viewport: { width: 1280, height: 860 },
    actionTimeout: 20_000,
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic'] },
  },
});
