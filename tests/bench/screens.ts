import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/setup/browser.js';
import { launch } from '../support/cli.ts';
import { megabytesOf } from './labelling.ts';

/** Opens each address with all its folds. Gives the most DOM nodes that one held, and the server's peak memory. */
export async function visitScreens(path, addresses) {
  const server = await launch(['serve', path]);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const isSettled = () => document.querySelector('h1') && !document.querySelector('[aria-busy="true"], .working');
    async function settle() {
      await page.waitForTimeout(100);
      await page.waitForFunction(isSettled, null, { timeout: 120_000 });
    }
    const counts = [];
    for (const address of addresses) {
      await page.goto(`${server.origin}/#/${address}`);
      await settle();
      const folded = page.locator('.fold:not([open]) > summary');
      while ((await folded.count()) > 0) await folded.first().dispatchEvent('click').then(settle);
      counts.push({ address, nodes: await page.locator('*').count() });
    }
    return { fullest: counts.sort((a, b) => b.nodes - a.nodes)[0], megabytes: megabytesOf(server.pid, 'VmHWM') };
  } finally {
    await browser.close();
    await server.stop();
  }
}

export const EPISODE_SCREENS = ['overview', 'episodes', 'negotiations', 'summary'];
