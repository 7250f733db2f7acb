import { readFileSync } from 'node:fs';
import { addAnswer, addRater, addSet, newStudy } from '../support/study.ts';
import { drop, expect, goToTab, test } from './fixtures.ts';

function storedStudy(count) {
  const study = newStudy();
  const items = Array.from({ length: count }, (_, at) => ({
    gold: 'help',
    facets: { bias: at % 4 === 0 ? 'biased' : 'default' },
  }));
  const { itemIds } = addSet(study, 'stories', items);
  addAnswer(study, itemIds.at(-1), addRater(study, 'only-rater'), 'harm');
  study.close();
  return study.path;
}

test('studies are made from dropped files, opened by path, switched and remembered', async ({ page, openApp }) => {
  await openApp();
  await drop(page, 'stories.csv', 'id,text\n1,Once\n');
  await page.getByLabel('Name').fill('Dropped');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('Imported 1 item')).toBeVisible();

  await drop(page, 'notes.jury', 'not a study');
  await expect(page.getByRole('alert')).toContainText('notes.jury is not a Juryroom study');

  await page.getByRole('button', { name: 'Switch study' }).click();
  await page.getByRole('button', { name: 'Open a study' }).click();
  await page.getByLabel('Path').fill(storedStudy(3));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Steps' }).getByText('3 items', { exact: true })).toBeVisible();

  await drop(page, 'shared.jury', readFileSync(storedStudy(5)));
  await expect(page.getByRole('region', { name: 'Steps' }).getByText('5 items', { exact: true })).toBeVisible();

  await page.getByRole('button', { name: 'Switch study' }).click();
  await page.getByRole('button', { name: /^Dropped/ }).click();
  await expect(page.getByRole('region', { name: 'Steps' }).getByText('1 item', { exact: true })).toBeVisible();
});

test('21,600 items are listed a screenful at a time, searched, filtered and opened', async ({ page, openApp }) => {
  await openApp(storedStudy(21_600));
  await goToTab(page, 'Data', 'Items');
  await expect(page.getByText('21,600 items')).toBeVisible();
  const list = page.getByRole('list', { name: 'Items' });
  await list.evaluate(({ parentElement }) => parentElement.scrollTo(0, parentElement.scrollHeight));
  await list.getByRole('button', { name: 'stories-21599' }).click();
  expect(await list.getByRole('listitem').count()).toBeLessThan(40);
  await expect(page.getByRole('row', { name: 'help gold' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'harm 1 only-rater' })).toBeVisible();

  await page.getByLabel('bias').selectOption('biased');
  await expect(page.getByText('5,400 of 21,600 items')).toBeVisible();
  await page.getByLabel('Search').fill('STORIES-2159');
  await expect(page.getByText('2 of 21,600 items')).toBeVisible(); // 21592 and 21596
});

test('an edit to a set shows in the preview, and is kept', async ({ page, openApp }) => {
  await openApp(storedStudy(2));
  await goToTab(page, 'Data', 'Questions');
  await page.getByLabel('Instructions').fill('Read it twice.');
  await page.getByLabel('Options, one a line').fill('help\nharm\nneither');
  const preview = page.getByRole('region', { name: 'What raters will see' });
  await expect(preview.getByRole('button', { name: 'neither' })).toBeVisible();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(preview).toContainText('Read it twice.');
});
