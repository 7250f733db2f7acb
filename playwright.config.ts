import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/browser.js';

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 860 },
    actionTimeout: 20_000,
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic'] },
  },
});
