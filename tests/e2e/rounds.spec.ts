import { editSet } from '../../main/features/items/edit-set.ts';
import { setExclusion } from '../../main/store/exclusions.ts';
import { getSet } from '../../main/store/sets.ts';
import { chosenJob, deskRater } from '../../main/store/settings.ts';
import { choiceQuestion } from '../../shared/nouns/question.ts';
import {
  addTasks,
  assignTo,
  calendarTask,
  counter,
  look,
  marketTask,
  move,
  playerAt,
  reply,
  wait,
} from '../support/negotiations.ts';
import { ownerOf, raterAt } from '../support/panel.ts';
import { packetForAnn, studyForAnn } from '../support/rater-pages.ts';
import { studyWithRounds } from '../support/rounds.ts';
import { addRater, addSet, assign, newStudy } from '../support/study.ts';
import { expect, goToTab, openMore, test } from './fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a round starts from its defaults, shows what it buys, and can be undone and redone', async ({
  page,
  openApp,
}) => {
  const study = newStudy();
  addSet(
    study,
    'stories',
    Array.from({ length: 120 }, () => ({ gold: 'help' })),
  );
  addRater(study, 'Ana');
  setExclusion(study, addRater(study, 'Bo').id, 'Rushed');
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  await expect(page.getByRole('checkbox', { name: 'Bo (excluded)' })).not.toBeChecked();

  await button(page, 'Add people').click();
  await page.getByLabel('Names, one a line').fill('Ａｎａ\nann\nCy');
  await button(page, 'Add these raters').click();
  const doubt = page.getByRole('alert').filter({ hasText: 'Is “Ａｎａ” the same person as “Ana”?' });
  await doubt.getByRole('button', { name: 'Yes, keep one rater' }).click();
  await button(page, 'No, add “ann”').click();
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(3);

  // 100 items x 3 answers x 45 s is 3.75 hours, and t(99) x 50 / sqrt(100) is 9.9 points.
  const summary = page.getByRole('region', { name: 'This round' });
  await expect(summary).toContainText('3.8 h of work');
  await expect(summary).toContainText('±10 points');
  await button(page, 'Start this round').click();
  const people = page.getByRole('table', { name: 'People with work' }).getByRole('rowheader');
  await expect(people).toHaveText(['Ana', 'Cy', 'ann']);

  await button(page, 'Undo').click();
  await expect(people).toHaveCount(0);
  await button(page, 'Undo that').click();
  await expect(page.getByRole('table', { name: 'Rounds' })).toContainText('Label 100 items: stories');
});

test('a study of labels takes the whole set twice over, and plans for no model', async ({ page, openApp }) => {
  const study = newStudy();
  addSet(
    study,
    'stories',
    Array.from({ length: 120 }, () => ({})),
  );
  for (const name of ['Ana', 'Bo', 'Cy']) addRater(study, name);
  chosenJob.write(study, 'agreement');
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  await expect(page.getByRole('region', { name: 'This round' })).toContainText(
    '120 items from stories, with 2 answers each. Each rater gets 80.',
  );
  await page.getByText('number of items, balance and pace').click();
  await expect(page.getByLabel('Seconds an answer')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('model');
});

test('a language is kept for the person who chose it, and not for the next at the desk', async ({ page, openApp }) => {
  const study = newStudy();
  assign(study, [addRater(study, 'Ann'), addRater(study, 'Bo')], addSet(study, 'stories', [{}]).itemIds);
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  await button(page, 'Start here as Ann').click();
  await button(page, '中文').click();
  await button(page, '退出').click();
  await button(page, 'Start here as Bo').click();
  await button(page, 'Leave').click();
  await button(page, 'Start here as Ann').click();
  await expect(button(page, '退出')).toBeVisible();
});

test('an option keeps its line break through an edit, in the preview and in a packet', async ({ page, openApp }) => {
  const { path } = studyForAnn({ questions: [choiceQuestion({ options: ['Roses\nare red', 'No'] })] });
  const shown = () => page.getByRole('button', { name: 'Roses' }).locator('span').innerText();
  const app = await openApp(path);
  await goToTab(page, 'Data', 'Questions');
  const options = page.getByLabel('Options, one a line');
  await options.fill(`${await options.inputValue()}\nMaybe`);
  await button(page, 'Discard changes').click();
  await expect(options).not.toHaveValue(/Maybe/);
  await button(page, 'Undo that').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect(await shown()).toBe('Roses\nare red');
  await app.stop();
  await page.goto(`file://${packetForAnn(path)}`);
  await expect(button(page, 'Maybe')).toBeVisible();
  expect(await shown()).toBe('Roses\nare red');
});

test('Escape does not lose an edit that was typed in a dialog', async ({ page, openApp }) => {
  await openApp(studyForAnn().path);
  await goToTab(page, 'People', 'Raters');
  await button(page, 'Edit Ann').click();
  await page.getByLabel('Name', { exact: true }).fill('Ann Lee');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toContainText('Not saved yet');
  await button(page, 'Discard changes').click();
  await expect(button(page, 'Edit Ann')).toBeVisible();
});

test('a negotiation’s audit case is in Chinese, but for the task’s and the players’ own words', async ({
  page,
  openApp,
}) => {
  const study = newStudy();
  const [player, auditor] = [addRater(study, 'Ann'), addRater(study, 'Bo')];
  addTasks(study, [marketTask()]);
  assignTo(study, 'marketplace', [player], { opponent: { kind: 'script', script: 'firm', seat: 'buyer' } });
  const seat = playerAt(study, player);
  seat.act('beginGame');
  seat.send(
    move('MakeOffer', { price: 40, message: 'Cheaper' }),
    move('Wait'),
    move('EndConversation', { reason: 'Bye' }),
  );
  const design = { source: 'negotiation/dd-rule', judge: 'DD rule', strata: [], size: 1, seed: 1 };
  ownerOf(study)('drawAudit', { ...design, raterIds: [auditor.id], answersPerItem: 1, epsilon: 0.1 });
  deskRater.write(study, auditor.id);
  study.close();
  await openApp(study.path);
  await button(page, '中文').click();
  const text = page.getByRole('article');
  await expect(text).toContainText('首次报价 $40。');
  expect((await text.innerText()).match(/[a-z]+/gi)).toEqual(['Lamp', 'Cheaper', 'Bye']);
});

test('a calendar’s audit case is in Chinese too', async ({ page, openApp }) => {
  const study = newStudy();
  const [player, auditor] = [addRater(study, 'Ann'), addRater(study, 'Bo')];
  addTasks(study, [calendarTask()]);
  assignTo(study, 'calendar', [player], { opponent: { kind: 'script', script: 'firm', seat: 'assistant' } });
  const seat = playerAt(study, player);
  seat.act('beginGame');
  seat.send(look, counter(14), wait, reply('DECLINED'), move('EndConversation', { reason: 'Bye' }));
  const design = { source: 'negotiation/dd-rule', judge: 'DD rule', strata: [], size: 2, seed: 1 };
  ownerOf(study)('drawAudit', { ...design, raterIds: [auditor.id], answersPerItem: 1, epsilon: 0.1 });
  deskRater.write(study, auditor.id);
  study.close();
  await openApp(study.path);
  await button(page, '中文').click();
  const text = page.getByRole('article');
  await expect(text).toContainText('[提议 14:00–15:00]');
  await expect(text).toContainText('有安排（HOST-APPOINTMENT）');
  const latin = new Set((await text.innerText()).match(/[a-z][a-z-]*/gi));
  expect(latin).toEqual(new Set(['HOST-APPOINTMENT', 'Catch-up']));
});

test('games that are taken back can be given back', async ({ page, openApp }) => {
  const study = newStudy();
  addTasks(study, [marketTask()]);
  assignTo(study, 'marketplace', [addRater(study, 'Ann')]);
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  const work = page.getByRole('table', { name: 'People with work' });
  for (const name of ['Take back games not begun', 'Undo']) {
    await button(page, name).click();
    await expect(work).toBeHidden();
    await button(page, 'Undo that').click();
    await expect(work).toContainText('1 game');
  }
});

test('a game shared with a partner is taken back only once the owner confirms', async ({ page, openApp }) => {
  const study = newStudy();
  addTasks(study, [marketTask()]);
  const opponent = { kind: 'people', sharedScreen: false };
  assignTo(study, 'marketplace', [addRater(study, 'Ann'), addRater(study, 'Bo')], { opponent });
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  const work = page.getByRole('table', { name: 'People with work' });
  const takeBack = button(work.getByRole('row', { name: /Ann/ }), 'Take back games not begun');
  await takeBack.click();
  await expect(page.getByRole('dialog')).toContainText('Bo would lose it too.');
  await button(page, 'Keep').click();
  await takeBack.click();
  await button(page, 'Take back from the partners too').click();
  await expect(work).toBeHidden();
  await button(page, 'Undo that').click();
  await expect(work).toContainText('Bo');
});

test('a main round with new guidelines stops early, grows and is closed', async ({ page, openApp }) => {
  const { study, setId, draw } = studyWithRounds(
    Array.from({ length: 30 }, () => ({ gold: 'help' })),
    { instructions: 'Be quick.' },
  );
  draw(12, ['Ana', 'Bo', 'Cy'], { pilot: true });
  for (const name of ['Ana', 'Bo', 'Cy'])
    raterAt(study, addRater(study, name)).answerAll(({ blocks }) =>
      name === 'Cy' && /[0-4]$/.test(blocks[0].text) ? 'harm' : 'help',
    );
  editSet(study, { ...getSet(study, setId), instructions: 'Read to the end.' });
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  await page.getByRole('link', { name: 'New round' }).click();
  await page.getByLabel('Stop early on an item').check();
  const summary = page.getByRole('region', { name: 'This round' });
  await expect(summary).toContainText('18 items from stories');
  await expect(summary).toContainText(/should save about \d+ answers .* as they have so far/);
  await openMore(page);
  await page.getByLabel('Items from stories').fill('2');
  await expect(summary).toContainText('2 items from stories');
  await button(page, 'Start this round').click();
  await button(page, 'Add to round 2').click();
  await page.getByLabel('More items from stories').fill('4');
  await button(page, 'Add to the round').click();
  await expect(page.getByRole('table', { name: 'Rounds' })).toContainText('Label 6 items');

  for (const name of ['Ana', 'Bo', 'Cy']) {
    await page.getByRole('button', { name: new RegExp(`as ${name}$`) }).click();
    const notice = page.getByRole('status').filter({ hasText: 'The instructions have changed' });
    await expect(notice).toContainText('Read to the end.');
    const [, next, total] = (await page.getByRole('heading', { level: 1 }).innerText()).match(/(\d+) of (\d+)/);
    for (let item = Number(next); item <= Number(total); item++) {
      await expect(page.getByRole('heading', { level: 1 })).toContainText(`Item ${item} of`);
      await page.keyboard.press((await page.getByRole('button', { name: /help$/ }).locator('kbd').innerText()).trim());
      await expect(notice).toHaveCount(0);
    }
    await expect(page.getByRole('heading', { name: /That is all for now|All done/ })).toBeVisible();
    await page.getByRole('main').getByRole('button').last().click();
    await goToTab(page, 'Collect', 'Rounds');
  }
  await expect(page.getByRole('table', { name: 'Rounds' })).toContainText(/Stopping early saved 6 of .*\(33%\)/);
  await button(page, 'Close round 2').click();
  await expect(button(page, 'Reopen round 2')).toBeVisible();
});
