import { AxeBuilder } from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chosenJob } from '../../main/store/settings.ts';
import { projectRoot } from '../support/folders.ts';
import { addRater, addSet, assign, newStudy } from '../support/study.ts';
import { expect, goToTab, test } from './fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('Help opens at the study’s job, with its pictures, files and reference, and is the owner’s alone', async ({
  page,
  openApp,
}) => {
  const study = newStudy();
  chosenJob.write(study, 'agreement');
  assign(study, [addRater(study, 'Ann')], addSet(study, 'stories', [{}]).itemIds);
  study.close();
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  const { origin } = await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  const statusOf = async (path) =>
    (await page.request.get(`${origin}/api/manual?path=${encodeURIComponent(path)}`)).status();
  const help = page.getByRole('complementary', { name: 'Help' });
  const title = help.getByRole('heading', { level: 2 });
  expect(asked.join()).not.toMatch(/manual|HelpPanel/);

  await button(page, 'Help').click();
  await expect(title).toHaveText('Labels and their agreement');
  await expect(help.getByRole('img').first()).toHaveJSProperty('naturalWidth', 1120);
  expect((await new AxeBuilder({ page }).include('.help').analyze()).violations).toEqual([]);
  const [file] = await Promise.all([page.waitForEvent('download'), help.getByText('messages.csv').click()]);
  expect(file.suggestedFilename()).toBe('messages.csv');
  expect(readFileSync(await file.path())).toEqual(readFileSync(join(projectRoot, 'datasets/guide/messages.csv')));
  const onward = help.getByRole('link', { name: 'every coefficient' });
  await onward.scrollIntoViewIfNeeded();
  await onward.click();
  await expect(help).toContainText('Dawid-Skene');
  expect(await Promise.all(['README.md', 'package.json', 'docs/../package.json'].map(statusOf))).toEqual([
    200, 404, 404,
  ]);

  await button(page, 'Start here as Ann').click();
  await expect(page.getByRole('heading', { name: 'Item 1 of 1' })).toBeVisible();
  await expect(help).toHaveCount(0);
  expect(await statusOf('datasets/guide/stories.csv')).toBe(403);
  await button(page, 'Leave').click();
  await expect(help).toContainText('Dawid-Skene');
  await button(help, 'Back').click();
  await expect(onward).toBeInViewport();

  await button(help, 'Close Help').click();
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('manual');
  await page.keyboard.press('Enter');
  await expect(title).toHaveText('Labels and their agreement');
  await button(page, 'Switch study').click();
  await expect(page.getByRole('button', { name: 'New study' })).toBeVisible();
  await title.click();
  await expect(title).toHaveText('Labels and their agreement');
  await page.keyboard.press('Escape');
  await expect(help).toHaveCount(0);

  await button(page.locator('main.start'), 'Help').click();
  await expect(help.getByRole('link', { name: 'From pilot to paper' })).toBeInViewport();
  await page.route('**/api/manual*', (route) => route.fulfill({ body: 'See [the paper](https://example.org/paper).' }));
  await help.getByRole('link', { name: 'People playing' }).click();
  await expect(help).toContainText('See the paper (https://example.org/paper).');
  await expect(help.getByRole('link')).toHaveCount(0);
  expect(asked.filter((url) => !url.startsWith(origin))).toEqual([]);
});
