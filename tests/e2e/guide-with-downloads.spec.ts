// The guides that save files, which a test can receive in a browser and not in Electron.
import { unzipSync } from 'fflate';
import { hash } from 'node:crypto';
import { expect, goToTab } from './fixtures.ts';
import {
  answerAll,
  button,
  BY_HOME,
  expectFinding,
  HAND_BACK,
  placeIn,
  sampleRows,
  test,
  toneOf,
} from './guide-reader.ts';

test('labels and their agreement', async ({ page, readPage }) => {
  const messages = sampleRows('messages.csv');
  const reader = await readPage('docs/guide/agreement.md');
  // A question with no options leaves the step to do.
  reader.before['Options, one a line'] = async () => {
    await button(page, 'Save').click();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
    await goToTab(page, 'Home');
    await page.locator('[aria-current=step]').getByRole('link', { name: 'Check what is asked' }).click();
  };
  // The second rater takes two of the eight for polite.
  reader.before[HAND_BACK] = (rater) =>
    answerAll(page, (shown) =>
      rater === 'second' && /explained|brief/.test(shown) ? 'polite' : toneOf(placeIn(messages, shown)),
    );
  await reader.through('See how far people agree', BY_HOME);
  await expectFinding(page, /75(\.0)?% of the time/);
  await goToTab(page, 'Home');
  await expect(page.getByRole('main')).not.toContainText('model');

  reader.before.rude = () => expect(page.getByRole('main')).toContainText(messages[1].text);
  await reader.through('Exports');
  expect(reader.saved.Save.toString()).toMatch(/\bm2,.*,rude,/);
});

test('from pilot to paper', async ({ page, readPage }) => {
  test.slow();
  const main = page.getByRole('main');
  const remarks = sampleRows('remarks.csv');
  const goldOf = (shown) => remarks.find(({ text }) => shown.includes(text)).gold;
  const reader = await readPage('docs/guide/pilot-to-paper.md');
  reader.types['Who the raters were, and how they were recruited'] = 'A script gave these answers.';

  reader.before[HAND_BACK] = (rater) => answerAll(page, rater === 'third' ? () => 'sincere' : goldOf);
  reader.before['Include the pilot'] = () =>
    expect(page.getByRole('table', { name: 'Agreement by round' })).toContainText('Round 1 (pilot) version 1');
  await reader.through('Include the pilot');
  await expect(main).toContainText('Krippendorff');

  await reader.through('Save the plan');
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('not in yet (0 of 8 items)');
  const digest = hash('sha256', reader.saved['Save the plan']);

  const labelled = new Set();
  reader.before[HAND_BACK] = async () => {
    await expect(page.getByRole('status').filter({ hasText: 'instructions have changed' })).toContainText('Go by what');
    for (const text of await answerAll(page, goldOf)) labelled.add(remarks.find((each) => text.includes(each.text)));
  };
  reader.before['Resume here'] = async (rater) => {
    if (rater !== 'third') return;
    await goToTab(page, 'Results', 'People and models');
    await expect(main).toContainText(/Interim: .* There is no verdict yet/);
    await goToTab(page, 'Collect', 'Rounds');
  };
  await reader.through('Save a replication folder');

  // People are always right, and the model always says "sincere".
  expect(labelled.size).toBe(8);
  const missed = [...labelled].filter(({ gold }) => gold === 'sarcastic').length;
  const report = reader.saved['Save as one HTML file'].toString();
  const gap = `The model is ${Math.round((100 * missed) / 8)} points lower`;
  for (const text of [digest, gap, 'There is no departure from it', 'Go by what', 'A script gave these answers.'])
    expect(report).toContain(text);
  expect(report).not.toContain('Interim');
  expect(hash('sha256', unzipSync(reader.saved['Save a replication folder'])['replication/plan.txt'])).toBe(digest);
});
