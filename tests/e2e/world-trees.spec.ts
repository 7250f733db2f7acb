import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { juryroom, juryroomJson } from '../support/cli.ts';
import { projectRoot, scratchFolder } from '../support/folders.ts';
import { packetIn } from '../support/panel.ts';
import { expect, goToTab, recordTraffic, test } from './fixtures.ts';

const FILE = join(projectRoot, 'datasets', 'world-trees', '[1,1]_cn_example_100.json');
const tree = JSON.parse(readFileSync(FILE, 'utf8'));
const nodeOf = (id) => tree.interactive_plot.find(({ cid }) => cid === id);
const lineTo = (id) =>
  tree.interactive_plot.flatMap(({ choices }) => choices).find(({ cid }) => cid === id).content.content;
const lastLineOf = (id) => nodeOf(id).dialog.at(-1).content;
const SECRETS = tree.predefined_profiles.slice(1).flatMap((each) => [each['private profile'], each.goal]);
const LABELS = /"goal":\d|goal achievement|"(success|outcome|partial|orientation|cid)"|cooperation/;

const button = (page, name) => page.getByRole('button', { name, exact: true });
const expectAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

async function assignTree(page, openApp) {
  const path = join(scratchFolder(), 'trees.jury');
  juryroomJson('import', path, FILE);
  await openApp(path);
  await goToTab(page, 'Collect', 'Games');
  await page.getByLabel('Names, one a line').fill('p1');
  await button(page, 'Add these raters').click();
  await button(page, 'Start this round').click();
  await expect(page.getByRole('table', { name: 'Rounds' })).toContainText('Play 1 game');
  return path;
}

/** Picks the line that leads to a node by its digit, and confirms it with Enter. */
async function goOnTo(page, id) {
  const choice = page.getByRole('radio', { name: lineTo(id) });
  const digit = await choice.locator('..').locator('kbd').innerText();
  // Just after a reload, the choices are drawn a moment before the keys are listened to.
  await expect(async () => {
    await page.keyboard.press(digit);
    await expect(choice).toBeChecked({ timeout: 1000 });
  }).toPass({ timeout: 5000 });
  await page.keyboard.press('Enter');
  await expect(page.getByText(lastLineOf(id))).toBeVisible();
}

test('a Chinese tree is walked to its end, blind, and the owner finds the path on its map', async ({
  page,
  openApp,
  browser,
}) => {
  test.slow();
  const path = await assignTree(page, openApp);
  const opened = page.context().waitForEvent('page');
  await button(page, 'Open in a new window').click();
  const link = await opened;
  await link.waitForURL(/rate/);
  const player = await (await browser.newContext({ locale: 'zh-CN' })).newPage();
  const traffic = recordTraffic(player);
  const replies = [];
  player.on('response', (reply) => reply.request().method() === 'POST' && replies.push(reply.text().catch(() => '')));
  await player.goto(link.url());
  await link.close();

  await button(player, '开始').click();
  await expect(player.getByRole('heading', { name: '你是林乔' })).toBeVisible();
  await expectAccessible(player);
  await goOnTo(player, 1);
  await player.reload();
  await expect(player.getByRole('radio', { name: lineTo(1) })).toHaveCount(0);
  await goOnTo(player, 3);
  await goOnTo(player, 7);
  await expect(player.getByText('故事结束')).toBeVisible();
  await button(player, '继续').click();
  await expect(player.getByRole('table')).toBeVisible();

  const received = await traffic();
  expect(received).toContain(lastLineOf(7));
  for (const hidden of [...SECRETS, ...[2, 4, 8].map(lastLineOf)]) expect(received).not.toContain(hidden);
  expect((await Promise.all(replies)).join('\n')).not.toMatch(LABELS);
  await player.context().close();

  await goToTab(page, 'Results', 'SocialEval');
  await expect(
    page.getByRole('table', { name: 'Overall' }).getByRole('row', { name: 'One person each' }),
  ).toContainText('100.0');
  await expectAccessible(page);
  await page.getByRole('table', { name: 'Overall' }).getByRole('link').first().click();
  await page.getByRole('link', { name: 'example_100' }).click();
  await page.getByRole('button', { name: 'Node 7, success, on the majority’s path' }).click();
  await expect(page.getByRole('region', { name: 'Node 7: success' })).toContainText(lastLineOf(7));
  await expectAccessible(page);
  const [, best] = juryroomJson('report', path).socialeval.goal.boards[0].rows;
  expect(best.scores[0]).toMatchObject({ value: 1, who: ['Rater 001'] });
});

test('a tree is played offline in a packet that holds no label, and its ballot finishes the game', async ({
  page,
  openApp,
  browser,
}) => {
  test.slow();
  const path = await assignTree(page, openApp);
  await page.goto(new URL('/#/packets', page.url()).href);
  await expect(page.getByText('holds the text of every branch')).toBeVisible();
  const written = page.waitForEvent('download');
  await button(page, 'Write 1 packet').click();
  const file = join(scratchFolder(), 'p1.html');
  await (await written).saveAs(file);
  const held = JSON.stringify(packetIn(file));
  expect(held).toContain(lastLineOf(4));
  expect(held).not.toMatch(LABELS);
  for (const secret of SECRETS) expect(held).not.toContain(secret);

  const player = await (await browser.newContext({ offline: true })).newPage();
  await player.goto(pathToFileURL(file).href);
  await goOnTo(player, 2);
  await expectAccessible(player);
  await player.reload();
  await goOnTo(player, 5);
  await player.keyboard.press('Space');
  await button(player, 'Continue').click();
  const saved = player.waitForEvent('download');
  await button(player, 'Save my ballot').click();
  const ballot = join(scratchFolder(), 'ballot.json');
  await (await saved).saveAs(ballot);
  await player.context().close();

  expect(juryroomJson('import', path, ballot)).toMatchObject({ kept: 1 });
  const plays = join(scratchFolder(), 'plays.json');
  juryroom('export', path, 'episodes', '-o', plays);
  expect(JSON.parse(readFileSync(plays, 'utf8'))).toMatchObject([{ player: 'p1', path: '0 2 5', outcome: 'partial' }]);
});
