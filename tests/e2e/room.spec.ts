import AxeBuilder from '@axe-core/playwright';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { answerHistory } from '../../main/store/answers.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { launch } from '../support/cli.ts';
import { connect } from '../support/http.ts';
import { addRater, addSet, assign, newStudy } from '../support/study.ts';
import { expect, goToTab, test } from './fixtures.ts';

function panelStudy() {
  const study = newStudy();
  const { itemIds } = addSet(study, 'stories', [{}, {}, {}, { gold: 'help' }]);
  assign(study, [addRater(study, 'Ann'), addRater(study, 'Bo')], itemIds.slice(0, 3));
  study.close();
  return { path: study.path, itemIds };
}

const heading = (page) => page.getByRole('heading', { level: 1 });
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test('the owner sets a protocol and opens a room, and a rater on a phone outlasts a disconnection', async ({
  page,
  openApp,
  browser,
}) => {
  const { path, itemIds } = panelStudy();
  await openApp(path);
  await goToTab(page, 'People', 'Consent and training');
  await page.getByLabel('Consent text in English').fill('You may stop at any time.');
  await page.getByLabel('Give').selectOption('Each rater a code of their own');
  await button(page, 'Save').click();
  await expect(page.getByText('Version 1')).toBeVisible();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Practice, qualification and checks' }).click();
  await page.getByRole('region', { name: 'Practice' }).getByRole('button', { name: 'Write one' }).click();
  await page.getByLabel('Text', { exact: true }).fill('She held the door.');
  await page.getByLabel('Right answer').selectOption('help');
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('table', { name: 'Practice' })).toContainText('She held the door.');
  await expectAccessible(page);

  await goToTab(page, 'Collect', 'Rounds');
  await page.getByRole('link', { name: 'Room', exact: true }).click();
  await page.getByLabel('Open to').selectOption('This computer only, to try it');
  await button(page, 'Open the room').click();
  const link = await page.getByRole('row', { name: /^Ann/ }).locator('code').innerText();
  await button(page, 'QR code: Ann').click();
  await expect(page.getByRole('img', { name: 'QR code of the link for Ann' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  const phone = await (
    await browser.newContext({ viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true })
  ).newPage();
  await phone.goto(link);
  await button(phone, 'I agree to take part').tap();
  await button(phone, 'help').tap();
  await expect(phone.getByText('That is right.')).toBeVisible();
  await expectAccessible(phone);
  await button(phone, 'Next').tap();
  await button(phone, 'Continue').tap();
  await expect(heading(phone)).toHaveText('Item 1 of 3');
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const leftBehind = await phone.context().newPage();
  await leftBehind.goto(link);
  await expect(heading(leftBehind)).toHaveText('Item 1 of 3');

  // The answer reaches the study each time, and its reply is lost twice.
  await phone.route('**/submitCard', (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await button(phone, 'harm').tap();
  await expect(heading(phone)).toHaveText('Item 2 of 3');
  await phone.context().setOffline(true);
  await button(phone, 'help').tap();
  await expect(phone.getByRole('alert')).toContainText('The connection is lost');
  await phone.context().setOffline(false);
  await expect(heading(phone)).toHaveText('Item 3 of 3');
  await leftBehind.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(heading(leftBehind)).toHaveText('Item 3 of 3');
  const histories = await withStudy(path, (study) =>
    itemIds.map((id) => answerHistory(study, id).map(({ value }) => value)),
  );
  expect(histories).toEqual([['harm'], ['help'], [], []]);

  await button(page, 'Revoke: Ann').click();
  await button(page, 'Undo that').click();
  await expect(button(page, 'Revoke: Ann')).toBeVisible();
  await phone.reload();
  await expect(heading(phone)).toHaveText('Item 3 of 3');

  await button(page, 'Revoke: Ann').click();
  await expect(button(page, 'New link: Ann')).toBeVisible();
  await button(phone, 'help').tap();
  await expect(phone.getByRole('alert')).toContainText('This link is not valid');
  await phone.context().close();
  await goToTab(page, 'Collect', 'Progress');
  await page.getByText('Missing answers', { exact: true }).click();
  await expect(page.getByText('1 answer short')).toBeVisible();
  await expectAccessible(page);
});

test('a button writes the packets, and the desk takes a PIN to leave', async ({ page, openApp }) => {
  const { path } = panelStudy();
  const first = await openApp(path);
  await goToTab(page, 'Collect', 'Rounds');
  await page.getByRole('link', { name: 'Packets', exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Write 2 packets').click()]);
  expect(Object.keys(unzipSync(readFileSync(await download.path())))).toEqual(['Ann.html', 'Bo.html']);
  await expect(page.getByRole('table', { name: 'Packets issued' })).toBeVisible();
  await expectAccessible(page);

  await goToTab(page, 'People', 'Raters');
  await button(page, 'Details of Ann').click();
  await expect(page.getByText('none recorded')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await goToTab(page, 'Collect', 'Rounds');
  await button(page, 'Set a PIN').click();
  for (const label of ['New PIN', 'The same again']) await page.getByLabel(label).fill('4711');
  await button(page, 'Save the PIN').click();
  await button(page, 'Start here as Ann').click();
  await button(page, 'Leave').click();
  await page.getByLabel('Owner’s PIN').fill('1234');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('That is not the PIN.');
  await expectAccessible(page);
  await page.getByLabel('Owner’s PIN').fill('4711');
  await page.keyboard.press('Enter');
  await button(page, 'Start here as Bo').click();
  await expect(heading(page)).toHaveText('Item 1 of 3');

  await first.stop();
  const second = await launch(['serve', path, '--forget-pin']);
  const described = await (await connect(second)).owner('describeProtocol').finally(() => second.stop());
  expect(described.hasPin).toBe(false);
});
