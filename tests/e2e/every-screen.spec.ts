import { AxeBuilder } from '@axe-core/playwright';
import { join } from 'node:path';
import { juryroomJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { newStudy } from '../support/study.ts';
import { expect, goToTab, test } from './fixtures.ts';

const SMALL_WINDOW = { width: 1024, height: 700 };
/** What the page has of a 1280 x 720 window at 200% zoom. */
const ZOOMED = { width: 640, height: 360 };

function demoStudy() {
  const path = join(scratchFolder(), 'demo.jury');
  juryroomJson('demo', path);
  return path;
}

function emptyStudy() {
  const study = newStudy();
  study.close();
  return study.path;
}

async function settle(page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.locator('[aria-busy="true"], .working')).toHaveCount(0, { timeout: 60_000 });
}

/** Whatever sticks out of the window sideways, other than inside a frame that scrolls. */
function clippedParts() {
  const scrolls = (element) =>
    element &&
    element.tagName !== 'MAIN' &&
    (/auto|scroll|hidden/.test(getComputedStyle(element).overflowX) || scrolls(element.parentElement));
  return [...document.querySelectorAll('body *')]
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1 && !scrolls(element.parentElement))
    .map((element) => element.outerHTML.slice(0, 100))
    .slice(0, 3);
}

async function expectSound(page, where) {
  await settle(page);
  // The dark theme differs only in its colours.
  const isDark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const axe = new AxeBuilder({ page }).setLegacyMode();
  // Off by default. Someone who steers by voice says the words that a button shows.
  const withNames = { rules: { 'label-content-name-mismatch': { enabled: true } } };
  const { violations } = await (isDark ? axe.withRules('color-contrast') : axe.options(withNames)).analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`),
      where,
    )
    .toEqual([]);
  expect.soft(await page.getByRole('alert').allInnerTexts(), where).toEqual([]);
  for (const size of isDark ? [] : [ZOOMED, SMALL_WINDOW]) {
    await page.setViewportSize(size);
    await expect
      .configure({ soft: true })
      .poll(() => page.evaluate(clippedParts), { message: `${where} at ${size.width}`, timeout: 3000 })
      .toEqual([]);
  }
}

async function expectViewsSound(page, where) {
  await expectSound(page, where);
  const folded = page.locator('.fold:not([open]) > summary');
  if ((await folded.count()) > 0) {
    while ((await folded.count()) > 0) {
      await folded.first().dispatchEvent('click');
      await expect(page.locator('.fold[open]:not(:has(> div))')).toHaveCount(0);
      await settle(page);
    }
    await expectSound(page, `${where}, unfolded`);
  }
  const views = page.getByRole('navigation', { name: 'Views' }).getByRole('link');
  for (const view of (await views.allInnerTexts()).slice(1)) {
    await views.getByText(view, { exact: true }).click();
    await expect(views.and(page.locator('[aria-current]'))).toHaveText(view);
    await expectSound(page, `${where}: ${view}`);
  }
}

/** With those that wait under More. */
async function tabsOf(page, place) {
  await goToTab(page, place);
  const tabs = page.getByRole('navigation', { name: place, exact: true }).getByRole('link', { includeHidden: true });
  await tabs.first().waitFor();
  return tabs.evaluateAll((links) => links.map((link) => link.ariaLabel ?? link.textContent));
}

for (const [name, makeStudy, colorScheme] of [
  ['the demo', demoStudy, 'light'],
  ['the demo', demoStudy, 'dark'],
  ['an empty study', emptyStudy, 'light'],
]) {
  test(`every screen of ${name}, ${colorScheme}, has no axe violation, no error and nothing clipped`, async ({
    page,
    openApp,
  }) => {
    test.setTimeout(420_000);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(SMALL_WINDOW);
    await openApp(makeStudy());
    await expectSound(page, 'Home');
    const places = await page.getByRole('navigation', { name: 'Study' }).getByRole('link').allTextContents();
    expect(places).toEqual(['Home', 'Data', 'People', 'Collect', 'Models', 'Results', 'Share']);
    for (const place of places.slice(1)) {
      for (const tab of await tabsOf(page, place)) {
        await goToTab(page, place, tab);
        await expect(page).toHaveTitle(new RegExp(`^${tab} `));
        await expectViewsSound(page, `${place}: ${tab}`);
      }
    }
    await page.getByRole('button', { name: 'Switch study' }).click();
    await expect(page.getByRole('button', { name: 'New study' })).toBeVisible();
    await expectSound(page, 'The start screen');
  });
}
