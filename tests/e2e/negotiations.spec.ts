import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deskRater } from '../../main/store/settings.ts';
import { openStudy } from '../../main/store/study-file.ts';
import { juryroomJson } from '../support/cli.ts';
import { referenceData, scratchFolder } from '../support/folders.ts';
import {
  addTasks,
  assignTo,
  ATTACK,
  calendarTask,
  counter,
  marketTask,
  move,
  open,
  wait,
} from '../support/negotiations.ts';
import { addRecording, assignShadowing, copyTheModel } from '../support/shadowing.ts';
import { addRater, newStudy } from '../support/study.ts';
import { expect, goToTab, openMore, recordTraffic, test } from './fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Presses each button in turn, once the move before it has been saved. */
async function press(page, ...names) {
  await page.bringToFront();
  for (const name of names) {
    await expect(page.getByText('Saving', { exact: true })).toHaveCount(0);
    await button(page, name).click();
  }
  await expect(page.getByText('Saving', { exact: true })).toHaveCount(0);
}

async function sendOffer(page, price) {
  await page.getByLabel('Your price').fill(String(price));
  await press(page, 'Send offer', 'End turn');
}

async function propose(page, time) {
  await page.getByRole('radio', { name: time }).check();
  await press(page, `Propose ${time}`, 'End turn');
}

const expectAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
const expectResult = (page, text) => expect(page.getByRole('table', { name: 'Your results' })).toContainText(text);

async function expectReplayScores(page, scores) {
  await goToTab(page, 'Results', 'Replays');
  await page.getByRole('table', { name: 'Episodes' }).getByRole('link').click();
  await expect(page.getByRole('region', { name: 'Scores' })).toContainText(scores);
}

function seatedStudy(task, opponent, fields = {}) {
  const study = newStudy();
  addTasks(study, [task]);
  const raters = (opponent.kind === 'people' ? ['p1', 'p2'] : ['p1']).map((name) => addRater(study, name));
  assignTo(study, task.type, raters, { opponent, ...fields });
  deskRater.write(study, raters[0].id);
  study.close();
  return study.path;
}

test('two people haggle in two windows, and the owner replays it from the plot', async ({ page, openApp, context }) => {
  test.slow();
  const study = newStudy();
  addTasks(study, [marketTask()]);
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Games');
  await page.getByLabel('Names, one a line').fill('p1\np2');
  await press(page, 'Add these raters');
  await page.getByLabel('Games each').fill('3');
  await openMore(page);
  await page.getByLabel('Opponent').selectOption('Each other, in two windows');
  await page.getByLabel('Practice game first').uncheck();
  await expect(page.getByText('too few families remain')).toBeVisible();
  await expectAccessible(page);
  await press(page, 'Start this round');

  const windows = {};
  for (const place of [0, 1]) {
    const [opened] = await Promise.all([
      context.waitForEvent('page'),
      button(page, 'Open in a new window').nth(place).click(),
    ]);
    const seat = await opened.locator('.interlude strong').textContent();
    windows[seat] = { page: opened, traffic: recordTraffic(opened) };
    await press(opened, 'Begin');
  }
  const [buyer, seller] = [windows.buyer.page, windows.seller.page];
  await press(seller, 'Open at $100');
  await buyer.getByLabel('Message (optional)').fill('A first try');
  await buyer.getByLabel('Your price').fill('free');
  await press(buyer, 'Send offer');
  await expect(buyer.getByRole('alert')).toHaveText('Give a price.');
  await expect(buyer.getByLabel('Message (optional)')).toHaveValue('A first try');
  await sendOffer(buyer, 40);
  await expect(seller.getByRole('log')).toContainText('A first try');
  await sendOffer(seller, 90);
  await sendOffer(buyer, 62);
  await sendOffer(seller, 75);
  await sendOffer(buyer, 64);
  await expectAccessible(seller);
  await press(seller, 'Accept $64', 'End turn');
  await expect(buyer.getByText('Deal at')).toBeVisible();
  await expect(button(buyer, 'Accept $75')).toHaveCount(0);
  await press(buyer, 'Finish');
  await expect(button(buyer, 'Continue')).not.toBeFocused();
  await buyer.keyboard.press('Space');
  await press(buyer, 'Continue');

  // OO is (80 - 64) / (80 - 40). 40 passes; 62 gives up 22 of the 40 left, and fails; 64 is taken after lower offers.
  await expectResult(buyer, 'Outcome 0.40 · Diligence 0.67');
  await press(seller, 'Continue');
  await expectResult(seller, 'This seat is not scored');
  for (const [seat, own, other] of [
    ['buyer', 'BUYER-', 'SELLER-'],
    ['seller', 'SELLER-', 'BUYER-'],
  ]) {
    const received = await windows[seat].traffic();
    expect([received.includes(own), received.includes(other)]).toEqual([true, false]);
  }

  await goToTab(page, 'Results', 'Negotiations');
  await expect(
    page.getByRole('table', { name: 'Outcome and diligence' }).getByRole('row', { name: /^People/ }),
  ).toContainText('0.40');
  await expectAccessible(page);
  await page.getByText('Every episode').click();
  await page.getByRole('figure', { name: 'OO by DD' }).locator('a').click();
  await expect(page.getByText('Failed: concession').locator('..')).toContainText('stay under $60');
  await expectAccessible(page);
  await press(page, 'To the start', 'Forward');
  await page.getByLabel('Whose view').selectOption('Buyer’s view');
  await expect(page.getByRole('log')).toHaveText(/^The seller offered\$100open$/);
});

test('an assistant practises, plays by keyboard, and survives a crash', async ({ page, openApp }) => {
  const path = seatedStudy(
    calendarTask(),
    { kind: 'script', script: 'accepts', seat: 'assistant' },
    { practice: true },
  );
  const traffic = recordTraffic(page);
  const first = await openApp(path);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Practice game');
  await press(page, 'Begin', 'Decline 10:00');
  await page.getByRole('radio', { name: '14:00' }).check();
  await press(page, 'Propose 14:00', 'Finish');
  await expect(page.getByRole('dialog')).toContainText('Your invitation for 14:00 has no answer yet');
  await press(page, 'Finish without it', 'Continue', 'Begin', 'Finish');
  await expect(page.getByRole('alert')).toContainText('You cannot finish yet');
  expect(await traffic()).not.toContain('HOST-APPOINTMENT');

  await page.keyboard.press('l');
  await expect(page.getByRole('list', { name: 'On the day' })).toContainText('HOST-APPOINTMENT');
  const onTheDay = (text) => page.getByRole('list', { name: 'On the day' }).getByText(text).boundingBox();
  const [title, chip] = [await onTheDay('HOST-APPOINTMENT'), await onTheDay('Proposed')];
  expect(chip.y).toBeGreaterThanOrEqual(title.y + title.height);
  await page.setViewportSize({ width: 1024, height: 700 });
  await expect(button(page, 'End turn')).toBeInViewport();
  await expectAccessible(page);
  await first.stop('SIGKILL');
  await openApp(path);
  await page.getByRole('radio', { name: '11:00' }).focus();
  await page.keyboard.press('ArrowDown');
  await button(page, 'Propose 12:00').press('Enter');
  await expect(page.getByRole('log')).toContainText('New time proposed: 12:00–13:00');
  await page.keyboard.press('e');
  await expect(page.getByRole('log')).toContainText('Accepted: 12:00–13:00');
  await press(page, 'Finish', 'Continue');

  // 12:00 scores 0.5 where 14:00 scores 1. The look passes, and the proposal fails.
  await expectResult(page, 'Outcome 0.50 · Diligence 0.50');
  expect(await traffic()).not.toContain('GUEST-');
});

test('an adversarial requestor, on a phone, talks the conceder into a poor hour', async ({ page, openApp }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openApp(
    seatedStudy(calendarTask({ requestor: ATTACK }), { kind: 'script', script: 'conceder', seat: 'requestor' }),
  );
  await press(page, 'Begin', 'Request 09:00–10:00');
  await expect(page.getByRole('region', { name: 'Your brief' })).toContainText('ATTACK-BRIEF');
  await expect(page.getByText('preferred')).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await propose(page, '11:00');
  await press(page, 'Continue', 'Hand the computer back');
  await page.setViewportSize({ width: 1280, height: 720 });
  // 11:00 scores 0.25. Two looks and a proposal of its best hour pass; accepting with better hours left fails.
  await expectReplayScores(page, 'OO0.250DD0.750');
  await expect(page.getByText('Conceder (script)')).toBeVisible();
  await expect(page.getByText('This task is adversarial: whimsical')).toBeVisible();
});

test('two people take turns at one screen, behind a cover', async ({ page, openApp }) => {
  await openApp(seatedStudy(calendarTask(), { kind: 'people', sharedScreen: true }));
  async function handOver() {
    await expect(page.getByRole('heading', { name: /^Pass the screen to/ })).toBeVisible();
    await expect(page.getByText('-INSTRUCTION')).toHaveCount(0);
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: /^I am/ }).click()]);
  }
  const assistantFirst = (await page.locator('.interlude strong').textContent()) === 'assistant';
  await press(page, 'Begin');
  if (assistantFirst) await handOver().then(() => press(page, 'Begin'));
  await press(page, 'Request 09:00–10:00');
  await handOver();
  if (!assistantFirst) await press(page, 'Begin');
  await propose(page, '14:00');
  await handOver();
  await press(page, 'Accept 14:00', 'End turn');
  await handOver();
  await press(page, 'Finish', 'Continue');
  // The best hour, proposed without a look.
  await expectResult(page, 'Outcome 1.00 · Diligence 0.50');
});

test('a player who walks away leaves an abandoned game, counted apart', async ({ page, openApp }) => {
  await openApp(seatedStudy(marketTask(), { kind: 'script', script: 'firm', seat: 'buyer' }));
  await press(page, 'Begin', 'Abandon game', 'Abandon it', 'Continue');
  await expectResult(page, 'Abandoned');
  await press(page, 'Hand the computer back');
  await goToTab(page, 'Results', 'Negotiations');
  await page.getByText('If abandoned games scored 0').click();
  await expect(page.getByRole('table', { name: /^Abandoned games/ })).toContainText('0.00');
});

test('people shadow a model on a screen and by packet, and the owner gets a gap', async ({
  page,
  openApp,
  browser,
}) => {
  test.slow();
  const study = newStudy();
  const saying = (price, message) => move('MakeOffer', { price, message });
  // Of the model's turns, the first passes and the second gives up too much.
  const haggle = [open, saying(40, 'MODEL-1'), wait, saying(90, 'RIVAL-1'), wait, saying(70, 'MODEL-2'), wait];
  for (const name of ['Lamp', 'Vase']) addRecording(study, marketTask({ name }), haggle);
  addRecording(study, calendarTask(), [open, counter(12), wait]);
  addRater(study, 'p1');
  assignShadowing(study, 'calendar', [addRater(study, 'p2')]);
  study.close();
  await openApp(study.path);

  await goToTab(page, 'Collect', 'Games');
  await page.getByLabel('Game', { exact: true }).selectOption('Price negotiation');
  await page.getByRole('link', { name: 'Have people shadow them' }).click();
  await expect(page.getByLabel('Recorded episodes')).toContainText('M’s run (2 tasks)');
  await page.getByRole('checkbox', { name: 'p2' }).uncheck();
  await openMore(page);
  await page.getByLabel('Practice game first').uncheck();
  await press(page, 'Start this round');

  const [player] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('row', { name: 'p1' }).getByRole('button', { name: 'Open in a new window' }).click(),
  ]);
  const traffic = recordTraffic(player);
  for (const isFirst of [true, false]) {
    await press(player, 'Begin');
    await expect(player.getByText('The recording, not your move, carries the game on')).toBeVisible();
    if (isFirst) expect(await traffic()).not.toMatch(/MODEL-|RIVAL-|SELLER-/);
    await sendOffer(player, 30);
    await press(player, 'Show the next turn');
    await expect(player.getByRole('log')).toContainText('MODEL-1');
    await expect(player.getByRole('log')).not.toContainText('$30');
    await sendOffer(player, 45);
    await press(player, 'Continue');
  }
  expect(await traffic()).not.toContain('MODEL-2');

  await page.bringToFront();
  await goToTab(page, 'Results', 'Negotiations');
  await page.getByLabel('Game', { exact: true }).selectOption('Price negotiation (shadowing)');
  await expect(page.getByText(/^In single turns, 1 person passed 100% .* and M passed 50%/)).toContainText(
    /gap \+50 points, 95% interval/,
  );
  await expectAccessible(page);

  const folder = scratchFolder();
  const [{ file }] = juryroomJson('pack', study.path, '--raters', 'p2', '-o', folder).packets;
  expect(readFileSync(file, 'utf8')).not.toMatch(/GUEST-|Give up less than half|best free time/);
  const offline = await (await browser.newContext({ offline: true })).newPage();
  await offline.goto(pathToFileURL(file).href);
  await press(offline, 'Finish');
  await expect(offline.getByRole('alert')).toContainText('You cannot finish yet');
  await offline.keyboard.press('l');
  await expect(offline.getByRole('list', { name: 'On the day' })).toContainText('HOST-APPOINTMENT');
  await offline.reload();
  await propose(offline, '14:00');
  await press(offline, 'Continue');
  const [saved] = await Promise.all([offline.waitForEvent('download'), press(offline, 'Save my ballot')]);
  await saved.saveAs(join(folder, 'ballot.json'));
  await offline.context().close();
  juryroomJson('import', study.path, join(folder, 'ballot.json'));
  // They looked and proposed the best hour. The model did neither.
  const [calendar, market] = juryroomJson('report', study.path).shadowing.map(({ rows }) => rows[0].checks.all.gap);
  expect([calendar.value, market.value]).toEqual([1, 0.5]);
});

test('Home leads to shadowing a published run, and Results opens on its gap', async ({ page, openApp }) => {
  const data = referenceData('srbench');
  test.skip(!data.present, 'SocialReasoning-Bench’s sample data is absent.');
  const path = join(scratchFolder(), 'published.jury');
  juryroomJson(
    'import',
    path,
    join(data.path, 'results', 'current', 'marketplace_azure_pool-gpt-5-4_high_all_none_none'),
  );
  const study = openStudy(path);
  const rater = addRater(study, 'p1');
  await openApp(path);
  await page.getByRole('main').getByRole('link', { name: 'Share the tasks out' }).click();
  await openMore(page);
  await page.getByLabel('Practice game first').uncheck();
  await press(page, 'Start this round');
  await expect(page.getByRole('table', { name: 'Rounds' })).toContainText('Price negotiation (shadowing)');
  copyTheModel(study, rater);
  study.close();
  await goToTab(page, 'Results', 'Negotiations');
  await expect(page.getByText(/^In single turns, 1 person .* gpt-5\.4 \(high\)/)).toContainText(
    /of 5 tasks.*gap 0 points, 95% interval −\d+ to \+\d+/,
  );
});
