import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { workedStudy } from '../support/baseline.ts';
import { juryroomJson } from '../support/cli.ts';
import { expect, goToTab, openMore, test } from './fixtures.ts';

async function openBaseline(page, openApp, kind, metric) {
  const { study } = workedStudy(kind, metric);
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Results', 'People and models');
  return study.path;
}

const table = (page, name = 'Baseline') => page.getByRole('table', { name, exact: true });
const row = (page, name, tableName) => table(page, tableName).getByRole('row', { name });
const unfold = (page, name) => page.locator('summary', { hasText: name }).click();
const ANALYSES = ['By kind of item', 'One kind of item against another', 'Compare any two'];

async function expectAccessible(page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test('d moves the ranking, and the study keeps it and the rule', async ({ page, openApp }) => {
  const path = await openBaseline(page, openApp);
  const names = table(page).getByRole('rowheader');
  await expect(names).toHaveText(['Human majority', 'Average person', 'shy', 'sampler']);
  await expect(row(page, 'Human majority')).toContainText(((100 * (2 + 0.75 * 3)) / 6).toFixed(1));
  await expectAccessible(page);

  await page.setViewportSize({ width: 1120, height: 800 });
  const textEnds = (cells) =>
    cells.map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode());
      return range.getBoundingClientRect().right;
    });
  const headings = await table(page).locator('thead .number').evaluateAll(textEnds);
  const figures = await row(page, 'shy').locator('td.number').evaluateAll(textEnds);
  // A blank cell's text has no place.
  const offsets = figures.flatMap((end, column) => (end > 0 ? Math.abs(end - headings[column]) : []));
  expect(offsets.length).toBeGreaterThan(6);
  expect(Math.max(...offsets)).toBeLessThan(5);

  await page.getByRole('slider').fill('0.2');
  await expect(names).toHaveText(['Human majority', 'Average person', 'sampler', 'shy']);
  await expect(row(page, 'shy')).toContainText(((100 * (1 + 0.2 * 4)) / 6).toFixed(1));
  await unfold(page, 'More');
  await page.getByLabel('Majority', { exact: true }).and(page.getByRole('combobox')).selectOption('Strict');
  await expect(row(page, 'Human majority')).toContainText(((100 * (2 + 0.2 * 4)) / 6).toFixed(1));
  expect(juryroomJson('report', path)).toMatchObject({ d: 0.2, rule: { strict: true } });

  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save report' }).click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toContain('d = 0.2. A label needs over half');
});

test('a figure opens the items behind it', async ({ page, openApp }) => {
  await openBaseline(page, openApp);
  const listed = page.getByText(/^debriefs-\d$/).and(page.locator(':not(h1, h2, h3)'));
  await unfold(page, 'How d moves the ranking');
  await unfold(page, 'a smaller or larger panel');
  await table(page).getByTitle('Show the items: Human majority: tied').click();
  await expect(listed).toHaveText(['debriefs-2', 'debriefs-5']);

  async function clickIn(chart, shapes, index) {
    await page.goBack();
    const shape = page.getByRole('figure', { name: chart, exact: true }).locator(shapes).nth(index);
    await expect(async () => {
      await shape.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const { x, y, width, height } = await shape.boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
    }).toPass();
  }
  const items = (...numbers) => numbers.map((item) => `debriefs-${item}`);

  // The last row is the sampler, which has no scored answer on the fourth item.
  await clickIn('MSR', '.opens-items line', -1);
  await expect(listed).toHaveText(items(0, 1, 2, 4, 5));
  await clickIn('How d moves the ranking', '.opens-items text', -1);
  await expect(listed).toHaveText(items(0, 1, 2, 4, 5));
  await clickIn('Majority of k', '.opens-items line', 0);
  await expect(listed).toHaveText(items(0, 1, 2, 3, 4, 5));
});

test('breakdowns, contrasts and comparisons', async ({ page, openApp }) => {
  await openBaseline(page, openApp);
  await unfold(page, ANALYSES[0]);
  await expect(row(page, 'shy', 'bias: default')).toContainText((250 / 3).toFixed(1));
  await expectAccessible(page);

  await unfold(page, ANALYSES[1]);
  await expect(page.getByRole('button', { name: 'Default against biased' })).toHaveAttribute('aria-pressed', 'true');
  await expect(row(page, 'shy', 'Change in MSR')).toContainText(/−33\.3.*\+8\.3/);
  await expectAccessible(page);

  await unfold(page, ANALYSES[2]);
  await expect(row(page, 'shy', 'Paired comparisons')).toContainText('undecided');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByText('the 3 gaps of models hold all at once')).toBeVisible();
  await expectAccessible(page);
});

test('simulated raters and published figures are marked as such', async ({ page, openApp }) => {
  await openBaseline(page, openApp, 'simulated');
  await expect(page.getByText('Simulated raters.', { exact: true })).toBeVisible();
  await expect(table(page)).toContainText('Gap to simulated majority');
  await expect(page.getByRole('main')).not.toContainText(/human majority|average person/i);
  await page.getByLabel('Show published figures').check();
  await expect(page.getByText(/Published, on other items.*arXiv.*89\.8/)).toBeVisible();
  await expect(table(page)).not.toContainText('89.8');
});

test('a set is scored by accuracy, with nothing of Fuse’s, until its owner chooses MSR', async ({ page, openApp }) => {
  await openBaseline(page, openApp, 'human', 'accuracy');
  // The majority is right twice, and twice ties the gold with one other option.
  await expect(page.getByText('People scored 50% and sampler')).toBeVisible();
  await expect(page.getByRole('slider')).toHaveCount(0);
  await expectAccessible(page);
  for (const name of ['How this is computed', ...ANALYSES]) await unfold(page, name);
  await expect(table(page, 'Paired comparisons')).toBeVisible();
  await expect(table(page, 'Change in accuracy')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('MSR');
  await expect(page.getByRole('main')).not.toContainText(
    /\bd\b|always abstain|published|against biased|template|motive/i,
  );

  await goToTab(page, 'Data', 'Questions');
  await openMore(page);
  await page.getByLabel('Metric').selectOption('MSR');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await goToTab(page, 'Results', 'People and models');
  await expect(page.getByText(/In MSR, people scored (71|70\.8) and/)).toBeVisible();
  await expect(page.getByRole('slider')).toBeVisible();
});

test('a wider margin makes a model equivalent, and the study keeps it', async ({ page, openApp }) => {
  const path = await openBaseline(page, openApp, 'human', 'accuracy');
  await expect(row(page, 'sampler')).toContainText('undecided');
  await unfold(page, 'More');
  await page.getByLabel('Equivalent within').fill('100');
  await expect(row(page, 'sampler')).toContainText('equivalent');
  await expect(page.getByText(/equivalent, within 100 points.*90% interval/)).toBeVisible();
  expect(juryroomJson('report', path).margin).toBe(100);
});
