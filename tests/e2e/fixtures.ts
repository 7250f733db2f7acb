import { test as base, expect } from '@playwright/test';
import { launch } from '../support/cli.ts';
import { launchWindow, openInWindow } from './window.ts';

export { expect };

export const test = base.extend({
  /** Set by the configuration for the specs that run in Electron. */
  inWindow: [false, { option: true }],

  page: async ({ page, inWindow }, use) => {
    if (!inWindow) return use(page);
    const window = await launchWindow();
    await use(window.page);
    await window.app.close();
  },

  /** Starts Juryroom on a study, or on the start screen, and shows it in `page`. Each test has its own data folder. */
  openApp: async ({ page, inWindow }, use) => {
    const started = [];
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy|'default-src'/i.test(message.text()) && faults.push(message.text()),
    );
    await use(async (study, home) => {
      if (inWindow) return study && openInWindow(page, study);
      const app = await launch(study ? ['serve', study] : [], home);
      started.push(app);
      await page.goto(app.url);
      return app;
    });
    await Promise.all(started.map((app) => app.stop()));
    expect(faults).toEqual([]);
  },
});

/** Goes to a place and one of its tabs, by way of More if the study has nothing for that tab yet. */
export async function goToTab(page, place, tab) {
  await page.getByRole('navigation', { name: 'Study' }).getByRole('link', { name: place, exact: true }).click();
  if (!tab) return;
  const tabs = page.getByRole('navigation', { name: place, exact: true });
  const link = tabs.getByRole('link', { name: tab, exact: true, includeHidden: true });
  await link.waitFor({ state: 'attached' });
  if (!(await link.isVisible())) await tabs.getByRole('button', { name: 'More' }).click();
  await link.click();
  await expect(link).toHaveAttribute('aria-current', 'page');
}

/** Unfolds the settings of a form that have defaults. */
export const openMore = (page) => page.getByRole('main').locator('summary', { hasText: /^More/ }).first().click();

/** Collects the headers and body of everything that the page receives from now on. */
export function recordTraffic(page) {
  const received = [];
  page.on('response', (response) => {
    const body = response.text().catch(() => '');
    received.push(body.then((text) => `${response.url()}\n${JSON.stringify(response.headers())}\n${text}`));
  });
  return async () => (await Promise.all(received)).join('\n');
}

/** In the Import screen's preview, or one file's part of it, points at a column and says what it is. */
export async function pointAt(within, column, words, { isUnlikely = false } = {}) {
  await within.locator(`[data-path=${JSON.stringify(column)}]`).click();
  if (isUnlikely) await within.getByRole('button', { name: 'Something else' }).click();
  await within.getByRole('button', { name: words, exact: true }).click();
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}
